#include "protocol/rules/decide.hpp"

#include <algorithm>

#include "protocol/rules/gifts.hpp"

namespace pasch::rules {
namespace {

using Decision = std::expected<Event, Refusal>;
using std::unexpected;

std::expected<void, Refusal> check_may_move(const Game& game, Seat seat) {
    const Turn* const turn = game.turn_of(seat);
    if (turn == nullptr) return unexpected(Refusal::not_your_turn);
    if (turn->awaits == Awaits::gift) return unexpected(Refusal::gift_comes_first);
    if (turn->awaits == Awaits::round) return unexpected(Refusal::turn_is_finished);
    return {};
}

/// Whether no turn follows in which a gift from this seat's next entry could be used.
bool is_last_turn(const Game& game, Seat seat) {
    const auto turns_of = [&](Seat each) { return turns_left(game.rules().scoring, game.player(each).sheet); };
    const auto is_done = [&](Seat opponent) { return turns_of(opponent) == 0; };
    return turns_of(seat) == 1 && (game.is_together() || std::ranges::all_of(game.opponents_of(seat), is_done));
}

Decision judge(const Game& game, Seat seat, const Throw& move) {
    if (const auto allowed = check_hold(game, seat, move.held); !allowed) return unexpected(allowed.error());
    const Turn& turn = *game.turn_of(seat);
    if (move.held == Held::all()) return unexpected(Refusal::all_dice_held);
    if (move.bonus && turn.throws_left() > 0) return unexpected(Refusal::bonus_too_early);
    if (!move.bonus && turn.throws_left() == 0) return unexpected(Refusal::no_regular_throw_left);
    if (move.bonus && game.player(seat).bonus_throws == 0) return unexpected(Refusal::no_bonus_throw_left);
    return Event{seat, Thrown{after_throw(turn.dice, move.held, move.faces), move.held, move.bonus}};
}

Decision judge(const Game& game, Seat seat, const Score& move) {
    if (const auto allowed = check_may_move(game, seat); !allowed) return unexpected(allowed.error());
    const HouseRules& rules = game.rules();
    const Turn& turn = *game.turn_of(seat);
    const Sheet& sheet = game.player(seat).sheet;
    if (turn.throws == 0) return unexpected(Refusal::throw_comes_first);
    if (!rules.scoring.fields.contains(move.field)) return unexpected(Refusal::field_not_in_game);
    if (move.column < 0 || move.column >= rules.columns) return unexpected(Refusal::no_such_column);
    if (sheet[move.column].filled().contains(move.field)) return unexpected(Refusal::field_filled);
    if (!writable_columns(rules, sheet).contains(move.column)) return unexpected(Refusal::column_out_of_order);

    const Vacancies column = vacancies_in(rules, sheet, move.column);
    const Offers offers = offers_for(rules.scoring, column, turn.dice, turn.throws);
    if (!next_fields(column.order, column.open).contains(move.field)) return unexpected(Refusal::field_out_of_order);
    if (!offers.fields.contains(move.field)) return unexpected(Refusal::joker_is_forced);

    Scored scored{move.field, move.column, offers[move.field]};
    if (scored.entry.is_double && !is_last_turn(game, seat)) {
        const std::optional<Gift> gift = automatic_gift(game, game.recipients_for(seat));
        scored.awaits_gift = !gift;
        if (gift && !game.is_together()) scored.gift = *gift;
    }
    return Event{seat, std::move(scored)};
}

Decision judge(const Game& game, Seat seat, const Give& move) {
    const Turn* const turn = game.turn_of(seat);
    if (turn == nullptr) return unexpected(Refusal::not_your_turn);
    if (turn->awaits != Awaits::gift) return unexpected(Refusal::no_gift_due);
    if (is_allowed_gift(game, seat, move.gift)) return Event{seat, Gifted{move.gift}};
    const bool to_one = game.rules().gift_policy == GiftPolicy::one;
    return unexpected(to_one ? Refusal::gift_needs_one_opponent : Refusal::gift_needs_two_opponents);
}

Decision judge(const Game& game, Seat seat, const TakeBack&) {
    const FreshEntry* const entry = game.fresh_entry_of(seat);
    if (entry == nullptr) return unexpected(Refusal::nothing_to_take_back);
    if (entry->turn.takebacks >= max_takebacks_per_turn) return unexpected(Refusal::too_many_takebacks);
    return Event{seat, TakenBack{entry->field, entry->column}};
}

Decision judge(const Game& game, Seat seat, const Leave&) {
    const Turn& turn = game.turns().front();
    if (game.is_together() || turn.awaits != Awaits::gift || seat == turn.seat) return Event{seat, Left{}};
    std::vector<Seat> remaining = game.opponents_of(turn.seat);
    std::erase(remaining, seat);
    return Event{seat, Left{automatic_gift(game, remaining).value_or(Gift{})}};
}

Decision judge(const Game& game, Seat, const End&) {
    return Event{game.turns().front().seat, Ended{}};
}

Decision judge(const Game& game, Seat, const CloseRound&) {
    if (game.first_to_move() != nullptr) return unexpected(Refusal::round_is_open);
    return Event{game.turns().front().seat, RoundClosed{gifts_of_round(game)}};
}

}  // namespace

Decision decide(const Game& game, Seat seat, const Move& move) {
    if (game.is_over()) return unexpected(Refusal::game_over);
    if (game.player(seat).left) return unexpected(Refusal::not_playing);
    return std::visit([&](const auto& chosen) { return judge(game, seat, chosen); }, move);
}

std::expected<void, Refusal> check_hold(const Game& game, Seat seat, Held held) {
    if (const auto allowed = check_may_move(game, seat); !allowed) return allowed;
    if (game.turn_of(seat)->throws == 0 && !held.empty()) return unexpected(Refusal::hold_before_first_throw);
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
        case Refusal::field_out_of_order: return "This column is filled in order, and that field is not next.";
        case Refusal::joker_is_forced: return "A joker goes into its own upper field, or else into a lower field.";
        case Refusal::field_filled: return "That field is filled already.";
        case Refusal::no_gift_due: return "No gift is due.";
        case Refusal::gift_needs_one_opponent: return "Both throws go to the same opponent.";
        case Refusal::gift_needs_two_opponents: return "The two throws go to two different opponents.";
        case Refusal::nothing_to_take_back: return "Only your own entry can be taken back, until the game goes on.";
        case Refusal::too_many_takebacks: return "An entry can be taken back at most three times in a turn.";
        case Refusal::turn_is_finished: return "Your turn is finished. The next begins when the round closes.";
        case Refusal::round_is_open: return "A round closes only when everyone has finished their turn.";
    }
    return {};
}

}  // namespace pasch::rules
