#include "protocol/rules/decide.hpp"

#include <algorithm>

#include "protocol/rules/gifts.hpp"

namespace pasch::rules {
namespace {

using Decision = std::expected<Event, Refusal>;
using std::unexpected;

std::expected<void, Refusal> check_may_move(const Game& game, Seat seat) {
    if (seat != game.turn().seat) return unexpected(Refusal::not_your_turn);
    if (game.turn().awaits_gift) return unexpected(Refusal::gift_comes_first);
    return {};
}

/// Whether the mover's next entry ends the game.
bool is_last_entry(const Game& game) {
    const auto open_fields = [&](Seat seat) {
        int count = 0;
        for (const Column& column : game.player(seat).sheet)
            count += column.open(game.rules().scoring).size();
        return count;
    };
    const Seat mover = game.turn().seat;
    return open_fields(mover) == 1 &&
           std::ranges::all_of(game.opponents_of(mover), [&](Seat seat) { return open_fields(seat) == 0; });
}

Decision judge(const Game& game, Seat seat, const Throw& move) {
    const Turn& turn = game.turn();
    if (const auto allowed = check_hold(game, seat, move.held); !allowed) return unexpected(allowed.error());
    if (move.held == Held::all()) return unexpected(Refusal::all_dice_held);
    if (move.bonus && turn.throws_left() > 0) return unexpected(Refusal::bonus_too_early);
    if (!move.bonus && turn.throws_left() == 0) return unexpected(Refusal::no_regular_throw_left);
    if (move.bonus && game.mover().bonus_throws == 0) return unexpected(Refusal::no_bonus_throw_left);
    return Event{seat, Thrown{after_throw(turn.dice, move.held, move.faces), move.held, move.bonus}};
}

Decision judge(const Game& game, Seat seat, const Score& move) {
    const HouseRules& rules = game.rules();
    const Turn& turn = game.turn();
    const Sheet& sheet = game.mover().sheet;
    if (const auto allowed = check_may_move(game, seat); !allowed) return unexpected(allowed.error());
    if (turn.throws == 0) return unexpected(Refusal::throw_comes_first);
    if (!rules.scoring.fields.contains(move.field)) return unexpected(Refusal::field_not_in_game);
    if (move.column < 0 || move.column >= rules.columns) return unexpected(Refusal::no_such_column);
    if (sheet[move.column].filled().contains(move.field)) return unexpected(Refusal::field_filled);
    if (!writable_columns(rules, sheet).contains(move.column)) return unexpected(Refusal::column_out_of_order);

    Scored scored{move.field, move.column, entry_for(rules.scoring, move.field, turn.dice, turn.throws)};
    if (scored.entry.is_double && !is_last_entry(game)) {
        const std::optional<Gift> gift = automatic_gift(game, game.opponents_of(seat));
        scored.gift = gift.value_or(Gift{});
        scored.awaits_gift = !gift;
    }
    return Event{seat, std::move(scored)};
}

Decision judge(const Game& game, Seat seat, const Give& move) {
    if (seat != game.turn().seat) return unexpected(Refusal::not_your_turn);
    if (!game.turn().awaits_gift) return unexpected(Refusal::no_gift_due);
    if (is_allowed_gift(game, move.gift)) return Event{seat, Gifted{move.gift}};
    const bool to_one = game.rules().gift_policy == GiftPolicy::one;
    return unexpected(to_one ? Refusal::gift_needs_one_opponent : Refusal::gift_needs_two_opponents);
}

Decision judge(const Game& game, Seat seat, const TakeBack&) {
    const std::optional<LastEntry>& entry = game.last_entry();
    if (!entry || entry->turn.seat != seat) return unexpected(Refusal::nothing_to_take_back);
    if (entry->turn.takebacks >= max_takebacks_per_turn) return unexpected(Refusal::too_many_takebacks);
    return Event{seat, TakenBack{entry->field, entry->column}};
}

Decision judge(const Game& game, Seat seat, const Leave&) {
    if (!game.turn().awaits_gift || seat == game.turn().seat) return Event{seat, Left{}};
    std::vector<Seat> remaining = game.opponents_of(game.turn().seat);
    std::erase(remaining, seat);
    return Event{seat, Left{automatic_gift(game, remaining).value_or(Gift{})}};
}

Decision judge(const Game& game, Seat, const End&) {
    return Event{game.turn().seat, Ended{}};
}

}  // namespace

Decision decide(const Game& game, Seat seat, const Move& move) {
    if (game.is_over()) return unexpected(Refusal::game_over);
    if (game.player(seat).left) return unexpected(Refusal::not_playing);
    return std::visit([&](const auto& chosen) { return judge(game, seat, chosen); }, move);
}

std::expected<void, Refusal> check_hold(const Game& game, Seat seat, Held held) {
    if (const auto allowed = check_may_move(game, seat); !allowed) return allowed;
    if (game.turn().throws == 0 && !held.empty()) return unexpected(Refusal::hold_before_first_throw);
    return {};
}

std::string_view describe(Refusal refusal) {
    switch (refusal) {
        case Refusal::game_over: return "The game is over.";
        case Refusal::not_playing: return "This seat has left the game.";
        case Refusal::not_your_turn: return "It is another player's turn.";
        case Refusal::gift_comes_first: return "The gift has to be given first.";
        case Refusal::throw_comes_first: return "A field can be filled only after a throw.";
        case Refusal::hold_before_first_throw: return "The first throw of a turn uses all five dice.";
        case Refusal::all_dice_held: return "At least one die has to be thrown.";
        case Refusal::bonus_too_early: return "A bonus throw comes only after the third throw.";
        case Refusal::no_regular_throw_left: return "After three throws, fill a field or spend a bonus throw.";
        case Refusal::no_bonus_throw_left: return "No bonus throw is left.";
        case Refusal::field_not_in_game: return "This game is played without that field.";
        case Refusal::no_such_column: return "The sheet has no such column.";
        case Refusal::column_out_of_order: return "A column has to be full before the next is started.";
        case Refusal::field_filled: return "That field is filled already.";
        case Refusal::no_gift_due: return "No gift is due.";
        case Refusal::gift_needs_one_opponent: return "Both throws go to the same opponent.";
        case Refusal::gift_needs_two_opponents: return "The two throws go to two different opponents.";
        case Refusal::nothing_to_take_back: return "Only your own entry can be taken back, until the next throw.";
        case Refusal::too_many_takebacks: return "An entry can be taken back at most three times in a turn.";
    }
    return {};
}

}  // namespace pasch::rules
