#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "protocol/wire/game_log.hpp"

// What remains of a finished game without its moves, and the history that lists it.

namespace pasch::protocol {

/// How the league takes a player's part in a game. Stored results hold these numbers.
/// - `stayed`: played to the end, or was the last one in the game.
/// - `resigned`: left of their own accord.
/// - `excused`: was taken out by the host, or left a game in which nobody ever made an entry.
BOOST_DEFINE_FIXED_ENUM_CLASS(Attendance, std::uint8_t, stayed, resigned, excused)

/// Whose best column under the same scoring rules a game has beaten. Stored results hold these numbers.
BOOST_DEFINE_FIXED_ENUM_CLASS(Best, std::uint8_t, none, personal, club)

/// What a game changed for one player in the all-time league.
struct Rated {
    double rating = 0;  ///< After the game.
    double change = 0;
    Best best{};  ///< Whose best column it has beaten.

    bool operator==(const Rated&) const = default;
};
PASCH_DESCRIBE(Rated, (), (rating, change, best))

/// Some columns and their points, without factors or a handicap.
struct ColumnSum {
    std::int64_t columns = 0;
    std::int64_t points = 0;

    std::optional<double> mean() const;
    ColumnSum& operator+=(const ColumnSum& more);
    bool operator==(const ColumnSum&) const = default;
};
PASCH_DESCRIBE(ColumnSum, (), (columns, points))

/// Doubles and gifts, of one game or of many.
struct Tally {
    std::int64_t doubles = 0;
    std::int64_t throws_given = 0;
    std::int64_t throws_received = 0;

    Tally& operator+=(const Tally& more);
    bool operator==(const Tally&) const = default;
};
PASCH_DESCRIBE(Tally, (), (doubles, throws_given, throws_received))

/// How one seat did.
struct Placing {
    Participant player{};
    int total = 0;
    bool won = false;
    bool left = false;
    Attendance attendance{};
    bool had_stand_in = false;
    int hints = 0;
    ColumnSum sheet{};
    int best_column = 0;
    Tally tally{};
    std::optional<Rated> rated{};  ///< If the game counts for this player. A merge changes it for past games too.
    std::optional<PlayerId> counts_as{};  ///< The person into whom they have been merged.

    /// By a stand-in, a hint, or a handicap's points or throws.
    bool is_aided() const;
    bool operator==(const Placing&) const = default;
};
PASCH_DESCRIBE(Placing, (), (player, total, won, left, had_stand_in, hints, rated), (counts_as))
PASCH_MEMBER(Placing, player, .is_flat = true)
PASCH_MEMBER(Placing, had_stand_in, .key = "stand_in")

/// Games from paper are numbered from here, apart from those that were played in the room.
inline constexpr int first_paper_game = 500'000'001;

/// Where a game comes from of which only the totals are known.
struct Paper {
    std::string date{};  ///< As `2024-01-07`. The game's `ended_at` is noon of that day in UTC.
    int import = 0;      ///< The number of the first game that was added together with it.

    bool operator==(const Paper&) const = default;
};
PASCH_DESCRIBE(Paper, (), (date, import))

struct PastGame {
    int number = 0;
    Time ended_at{};
    bool ended_early = false;
    bool is_friendly = false;
    std::vector<Placing> placings{};   ///< By seat.
    bool was_restored = false;         ///< From a backup, while it ran.
    std::optional<Paper> paper{};      ///< It has no record, and its totals count for no average or best column.
    std::optional<Time> started_at{};  ///< Unless it is from paper.

    bool operator==(const PastGame&) const = default;
};
PASCH_DESCRIBE(PastGame, (), (number, ended_at, ended_early, is_friendly, was_restored, placings), (paper, started_at))
PASCH_MEMBER(PastGame, number, .key = "game")
PASCH_MEMBER(PastGame, is_friendly, .key = "friendly")
PASCH_MEMBER(PastGame, was_restored, .key = "restored")
PASCH_MEMBER(PastGame, placings, .key = "players")

/// Follows a game's moves, so that its result needs no replay. What was taken back does not count.
class Scorekeeper {
public:
    explicit Scorekeeper(const GameSetup& setup) : seats_(setup.players.size()) {}

    /// `game` is as it is before the move.
    void note(const GameSetup& setup, const rules::Game& game, const LoggedMove& move);

    /// Of a game that is over. It has no date yet.
    PastGame result(const GameSetup& setup, const rules::Game& game, const HintCounts& hints) const;

private:
    /// What the sheets do not tell.
    struct Conduct {
        Attendance attendance{};
        bool had_stand_in = false;
        Tally tally{};
    };

    std::vector<Conduct> seats_;
};

/// Nothing unless the moves fit together and end the game.
std::optional<PastGame> past_game_of(const Record& record);

struct History {
    std::vector<PastGame> games{};  ///< 20, the latest by date first.
    std::optional<int> next{};
};
PASCH_DESCRIBE(History, (), (games, next))

}  // namespace pasch::protocol
