#pragma once

#include <expected>
#include <optional>
#include <string>
#include <vector>

#include "protocol/records/calendar.hpp"
#include "protocol/rules/decide.hpp"
#include "protocol/wire/events.hpp"

// The game of the day: one column alone, with dice that are the same for everyone.

namespace pasch::protocol {

/// All that one person has decided, in order. The dice follow from the day's seed, so this is all that is stored. A
/// throw is the bits of its held dice, and an entry is 32 plus the number of its field.
using Choices = std::vector<int>;

class DailyGame {
public:
    DailyGame(const rules::ScoringRules& scoring, const Seed& seed);

    /// Nothing unless each choice is legal.
    static std::optional<DailyGame> replay(const rules::ScoringRules& scoring, const Seed& seed,
                                           const Choices& choices);

    /// Without its faces, if it is a throw.
    static rules::Move move_of(int choice);

    /// For a throw, whose faces are ignored, or an entry.
    std::expected<LoggedMove, rules::Refusal> play(rules::Move move);

    const rules::Game& game() const { return game_; }
    const Choices& choices() const { return choices_; }

private:
    Seed seed_;
    rules::Game game_;
    Choices choices_;
};

struct DailyAttempt {
    PlayerId player{};
    Choices choices{};
    int total = 0;
    bool is_finished = false;

    bool operator==(const DailyAttempt&) const = default;
};

/// One day at one table.
struct Daily {
    Day day{};
    Seed seed{};
    rules::ScoringRules scoring{};
    bool is_called_off = false;            ///< It came out of a backup that cannot know who has played since.
    std::vector<DailyAttempt> attempts{};  ///< By id, of those who have thrown.

    bool is_over(Day today) const { return is_called_off || today > day; }

    /// Null if there is none.
    const DailyAttempt* attempt_of(PlayerId player) const;
    bool operator==(const Daily&) const = default;
};

struct DailyPlayer {
    PlayerId id{};
    std::string name{};
    std::optional<int> total{};  ///< Like `finished` and `streak`, once the asker has finished or the day is over.
    std::optional<bool> finished{};
    std::optional<int> streak{};  ///< Days in a row with a finished game, up to this one.
};
PASCH_DESCRIBE(DailyPlayer, (), (id, name), (total, finished, streak))

struct MonthEntry {
    PlayerId id{};
    std::string name{};
    int days = 0;
    int wins = 0;  ///< Days with the highest total, of two or more.
    int points = 0;
};
PASCH_DESCRIBE(MonthEntry, (), (id, name, days, wins, points))

/// The answer of `GET /api/rooms/{code}/daily`.
struct DailyStandings {
    std::string day{};
    bool over = false;
    std::vector<DailyPlayer> players{};  ///< Who has thrown: the best first, or by id while totals are withheld.
    std::vector<MonthEntry> month{};     ///< By wins and then points. This day counts once its totals are shown.
    std::optional<Bytes32> commitment{};
    std::optional<Seed> seed{};             ///< Once the day is `over`.
    std::optional<std::string> previous{};  ///< The latest earlier day on which someone played.
    std::optional<PlayerId> mine{};         ///< The asker among `players`. After a merge, that can be their other id.
};
PASCH_DESCRIBE(DailyStandings, (), (day, over, players, month, commitment, seed, previous, mine))

struct DailyRound {
    rules::Dice dice{};  ///< As they were entered.
    Entry entry{};
    double cost = 0;  ///< What the turn's decisions threw away, in expected points.
};
PASCH_DESCRIBE(DailyRound, (), (dice, entry, cost))
PASCH_MEMBER(DailyRound, entry, .is_flat = true)

struct DailyPlay {
    int total = 0;
    double cost = 0;
    std::vector<DailyRound> rounds{};
};
PASCH_DESCRIBE(DailyPlay, (), (total, cost, rounds))

/// The answer of `GET /api/rooms/{code}/daily/review`.
struct DailyReview {
    ByPlayer<DailyPlay> players{};
    DailyPlay expert{};  ///< What the expert bot makes of the same dice.
};
PASCH_DESCRIBE(DailyReview, (), (players, expert))

}  // namespace pasch::protocol
