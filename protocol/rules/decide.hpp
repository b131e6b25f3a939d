#pragma once

#include <cstdint>
#include <expected>
#include <string_view>
#include <variant>

#include "protocol/rules/game.hpp"
#include "protocol/rules/own_dice.hpp"

namespace pasch::rules {

/// Keeps a game's length bounded.
inline constexpr int max_takebacks_per_turn = 3;

struct Throw {
    Held held{};
    bool bonus = false;
    Dice faces{};  ///< Chance is an input: what each position shows unless it is held.
};

struct Score {
    Field field{};
    int column = 0;
};

/// An entry for a player's own dice.
struct Write : Score, Claim {};

/// Replaces the written entry in `earlier_field`. It is possible after the game too.
struct Correct : Write {
    Field earlier_field{};
    Gift gift{};                 ///< For a new double whose giver picks. Empty for the next in order.
    bool even_if_spent = false;  ///< The throws of its gift that were spent stay spent.
};

struct Give {
    Gift gift{};
};

struct TakeBack {};
struct Leave {};
struct End {};
struct CloseRound {};

using Move = std::variant<Throw, Score, Give, TakeBack, Leave, End, CloseRound, Write, Correct, DealtIn>;

enum class Refusal : std::uint8_t {
    game_over,
    not_playing,
    not_your_turn,
    gift_comes_first,
    throw_comes_first,
    hold_before_first_throw,
    all_dice_held,
    bonus_too_early,
    no_regular_throw_left,
    no_bonus_throw_left,
    field_not_in_game,
    no_such_column,
    column_out_of_order,
    field_out_of_order,
    joker_is_forced,
    field_filled,
    no_gift_due,
    gift_needs_one_opponent,
    gift_needs_two_opponents,
    nothing_to_take_back,
    too_many_takebacks,
    turn_is_finished,
    round_is_open,
    no_own_dice,
    turn_has_dice,
    impossible_points,
    not_written,
    nothing_to_correct,
    extras_need_it,
    gift_is_spent,
    too_late_to_join,
};

/// The rule behind a refusal, as an English sentence.
std::string_view describe(Refusal refusal);

/// The one judge of moves, for people, bots, clocks and checkers alike. `seat` is one of the game's; for
/// `End` and `CloseRound` it is anyone who has not left, and for `DealtIn` the next free one.
std::expected<Event, Refusal> decide(const Game& game, Seat seat, const Move& move);

/// Whether `seat` may set these dice aside for the others to see. All five may be shown, though not thrown.
std::expected<void, Refusal> check_hold(const Game& game, Seat seat, Held held);

}  // namespace pasch::rules
