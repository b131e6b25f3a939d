#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "protocol/wire/basics.hpp"
#include "protocol/wire/rules_json.hpp"

// What the coach is asked, and what it answers. docs/coach.md explains how it finds the figures.

namespace pasch::protocol {

/// One column's position: the body of `POST /api/advice`.
struct AdviceRequest {
    rules::FieldSet open{};
    rules::HouseRules rules{};
    int upper = 0;
    int bonus_throws = 0;
    int throws = 0;            ///< Made in this turn.
    std::vector<int> dice{};   ///< `[]` before the first throw.
    bool five_scored = false;  ///< Five of a kind holds points.
    int column = 0;            ///< Picks the column's factor and order.
};
PASCH_DESCRIBE(AdviceRequest, (), (open), (rules, upper, bonus_throws, throws, dice, five_scored, column))
PASCH_MEMBER(AdviceRequest, upper, .range = rules::Range{0, 105})
PASCH_MEMBER(AdviceRequest, bonus_throws, .range = rules::Range{0, 1'000'000})
PASCH_MEMBER(AdviceRequest, throws, .range = rules::Range{0, 1'000'000})
PASCH_MEMBER(AdviceRequest, dice, .range = faces)
PASCH_MEMBER(AdviceRequest, column, .range = column_indexes)

struct RatedRoll {
    rules::Held held{};
    bool bonus = false;
    double expected = 0;
};
PASCH_MESSAGE(RatedRoll, "roll", (held, bonus, expected))

/// In a hint and in a review it has `column` and `points`.
struct RatedScore {
    rules::Field field{};
    double expected = 0;
    std::optional<int> column{};
    std::optional<int> points{};
};
PASCH_MESSAGE(RatedScore, "score", (field, expected), (column, points))
PASCH_MEMBER(RatedScore, column, .range = column_indexes)

using RatedMoveView = std::variant<RatedRoll, RatedScore>;

struct AdviceView {
    double expected = 0;                 ///< The mean of the points still to come under the best solitaire play.
    bool exact = false;                  ///< `false` where the coach [approximates](coach.md#what-is-approximate).
    std::vector<RatedMoveView> moves{};  ///< Best first. None before the first throw.
};
PASCH_DESCRIBE(AdviceView, (), (expected, exact, moves))

// Why the best move is better than another.

#define PASCH_REASON(Struct, Name, ...)                           \
    PASCH_DESCRIBE(Struct, (), (__VA_ARGS__ __VA_OPT__(, ) text)) \
    PASCH_TAG(Struct, "kind", Name)

/// There is no other move.
struct OnlyMove {
    std::string text{};
};
PASCH_REASON(OnlyMove, "only")

/// The two moves are equally good.
struct EquallyGood {
    std::string text{};
};
PASCH_REASON(EquallyGood, "close")

/// The turn ends with points in `field` with this `chance`, against `other_chance`.
struct LikelierPattern {
    rules::Field field{};
    double chance = 0;
    double other_chance = 0;
    std::string text{};
};
PASCH_REASON(LikelierPattern, "pattern", field, chance, other_chance)
PASCH_MEMBER(LikelierPattern, chance, .range = chances)
PASCH_MEMBER(LikelierPattern, other_chance, .range = chances)

/// `column` earns its upper bonus with this `chance`, against `other_chance`.
struct LikelierBonus {
    int column = 0;
    double chance = 0;
    double other_chance = 0;
    std::string text{};
};
PASCH_REASON(LikelierBonus, "bonus", column, chance, other_chance)
PASCH_MEMBER(LikelierBonus, chance, .range = chances)
PASCH_MEMBER(LikelierBonus, other_chance, .range = chances)

/// The other move fills `field` for `points`, and left open it is `worth` more.
struct FieldToKeep {
    rules::Field field{};
    double worth = 0;
    double points = 0;
    std::string text{};
};
PASCH_REASON(FieldToKeep, "keep", field, worth, points)

/// The other move spends a bonus throw to gain `points`, and kept it is `worth` more.
struct ThrowToKeep {
    double worth = 0;
    double points = 0;
    std::string text{};
};
PASCH_REASON(ThrowToKeep, "throw", worth, points)

/// The turn brings `points` on average, against `other_points`.
struct MorePointsNow {
    double points = 0;
    double other_points = 0;
    std::string text{};
};
PASCH_REASON(MorePointsNow, "points", points, other_points)

/// What it leaves for later turns is worth `points` more.
struct MorePointsLater {
    double points = 0;
    std::string text{};
};
PASCH_REASON(MorePointsLater, "later", points)

using Reason = std::variant<OnlyMove, EquallyGood, LikelierPattern, LikelierBonus, FieldToKeep, ThrowToKeep,
                            MorePointsNow, MorePointsLater>;

// The review of a finished game.

/// A hold or an entry that was worse for the points than the best.
struct Decision {
    Step step = 0;
    Actor by{};
    rules::Dice dice{};
    int throws = 0;
    int bonus_throws = 0;
    double cost = 0;
    RatedMoveView played{};
    RatedMoveView best{};
};
PASCH_DESCRIBE(Decision, (), (step, by, dice, throws, bonus_throws, cost, played, best))

struct MistakeView : Decision {
    Reason reason{};
    std::vector<RatedMoveView> moves{};  ///< For trying again, if the person made it.
};
PASCH_DESCRIBE(MistakeView, (Decision), (reason), (moves))

struct GambleView : Decision {
    double win_chance = 0;
    double safe_win_chance = 0;  ///< That of `best`.
};
PASCH_DESCRIBE(GambleView, (Decision), (win_chance, safe_win_chance))

/// `start + luck + written + gifts − mistakes − unplayed = total`.
struct LedgerView {
    double start = 0;
    double luck = 0;
    double gifts = 0;
    double mistakes = 0;
    double unplayed = 0;  ///< What the open fields of a leaver, or of a game ended early, were worth.
    int total = 0;
    double own_mistakes = 0;  ///< What the person's own cost, scaled up to all of the seat's decisions.
    bool unaided = false;     ///< A person with the server's dice and no hint, who finished and made most decisions.
    std::vector<double> expected{};  ///< The expected total at the start, and after each of their entries.
    /// At the start, and after each of `entries`. `[]` if players times entries exceed 250,000.
    std::vector<double> win_chances{};
    std::vector<MistakeView> costliest{};  ///< Up to five mistakes, the worst first.
    /// Decisions of the last turn that cost points but were the best way to win. Their cost is part of `luck`.
    std::vector<GambleView> gambles{};
    /// For a seat with own dice: what its written entries brought. Nobody knows how much of that was luck.
    std::optional<double> written{};
};
PASCH_DESCRIBE(LedgerView, (),
               (start, luck, gifts, mistakes, unplayed, total, own_mistakes, unaided, expected, win_chances, costliest,
                gambles),
               (written))
PASCH_MEMBER(LedgerView, win_chances, .range = chances)

struct ReviewedEntry {
    Step step = 0;
    PlayerId player{};
};
PASCH_DESCRIBE(ReviewedEntry, (), (step, player))

struct GameReview {
    bool exact = false;
    std::vector<ReviewedEntry> entries{};  ///< Those that were not taken back, in order.
    std::optional<int> turning_point{};    ///< The index in `win_chances` at which the winner's chance rose most.
    std::vector<PlayerId>
        best_play{};  ///< The unaided people whose own decisions cost least, if there are two to compare.
    ByPlayer<LedgerView> players{};
};
PASCH_DESCRIBE(GameReview, (), (exact, entries, turning_point, best_play, players))

}  // namespace pasch::protocol
