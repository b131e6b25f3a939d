#include "protocol/rules/decide.hpp"

#include <algorithm>
#include <map>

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
    return (game.is_together() && turns_of(seat) == 1) || std::ranges::all_of(game.gift_takers_for(seat), is_done);
}

std::expected<void, Refusal> check_cell(const HouseRules& rules, const Sheet& sheet, const Score& move) {
    if (!rules.scoring.fields.contains(move.field)) return unexpected(Refusal::field_not_in_game);
    if (move.column < 0 || move.column >= rules.columns) return unexpected(Refusal::no_such_column);
    if (sheet[move.column].filled().contains(move.field)) return unexpected(Refusal::field_filled);
    if (!writable_columns(rules, sheet).contains(move.column)) return unexpected(Refusal::column_out_of_order);
    const Vacancies column = vacancies_in(rules, sheet, move.column);
    if (!next_fields(column.order, column.open).contains(move.field)) return unexpected(Refusal::field_out_of_order);
    return {};
}

Event with_gift(const Game& game, Seat seat, Scored scored) {
    if (scored.entry.is_double && !game.player(seat).is_catching_up && !is_last_turn(game, seat)) {
        const std::optional<Gift> gift = automatic_gift(game, game.recipients_for(seat));
        scored.awaits_gift = !gift;
        if (gift && !game.is_together()) scored.gift = *gift;
    }
    return {seat, std::move(scored)};
}

Refusal refusal_of_gift(const Game& game) {
    return game.rules().gift_policy == GiftPolicy::one ? Refusal::gift_needs_one_opponent
                                                       : Refusal::gift_needs_two_opponents;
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
    if (const auto allowed = check_cell(rules, sheet, move); !allowed) return unexpected(allowed.error());

    const Offers offers = offers_for(rules.scoring, vacancies_in(rules, sheet, move.column), turn.dice, turn.throws);
    if (!offers.fields.contains(move.field)) return unexpected(Refusal::joker_is_forced);
    return with_gift(game, seat, {move.field, move.column, offers[move.field]});
}

Decision judge(const Game& game, Seat seat, const Write& move) {
    const Player& player = game.player(seat);
    if (!player.has_own_dice) return unexpected(Refusal::no_own_dice);
    if (!game.may_write(seat)) {
        const auto may_move = check_may_move(game, seat);
        return unexpected(may_move ? Refusal::turn_has_dice : may_move.error());
    }
    if (const auto allowed = check_cell(game.rules(), player.sheet, move); !allowed) return unexpected(allowed.error());
    if (!Range{0, player.bonus_throws}.contains(move.bonus_throws)) return unexpected(Refusal::no_bonus_throw_left);

    const Vacancies column = vacancies_in(game.rules(), player.sheet, move.column);
    const std::optional<Entry> entry = entry_claimed(game.rules().scoring, column, move.field, move);
    if (!entry) return unexpected(Refusal::impossible_points);
    return with_gift(game, seat,
                     {.field = move.field, .column = move.column, .entry = *entry, .written = move.bonus_throws});
}

/// Adds what a double that has come or gone gives or takes back.
Decision with_gift_corrected(const Game& game, Seat seat, const Correct& move, Corrected corrected) {
    const WrittenEntry& earlier = *game.player(seat).written_in(move.earlier_field, move.column);
    if (corrected.entry.is_double && !earlier.entry.is_double && !earlier.is_late && !game.is_over()) {
        const std::vector<Seat> opponents = game.gift_takers_for(seat);
        const std::optional<Gift> automatic = automatic_gift(game, opponents);
        if (!automatic && !move.gift.empty() && !is_allowed_gift(game, seat, move.gift))
            return unexpected(refusal_of_gift(game));
        if (!game.awaits_round(seat, earlier.field, earlier.column) && automatic) corrected.gift = *automatic;
        if (!automatic)
            corrected.gift = move.gift.empty() ? gift_to_first(game.rules().gift_policy, opponents) : move.gift;
    }
    std::map<Seat, int> taken_from;
    for (const Seat recipient : corrected.entry.is_double ? Gift{} : earlier.gift) {
        const bool is_there = ++taken_from[recipient] <= game.player(recipient).bonus_throws;
        if (is_there) corrected.taken.push_back(recipient);
        corrected.was_spent |= !is_there;
    }
    if (corrected.was_spent && !move.even_if_spent) return unexpected(Refusal::gift_is_spent);
    return Event{seat, std::move(corrected)};
}

/// The entry is judged in its column as that was when it was first written.
Decision judge(const Game& game, Seat seat, const Correct& move) {
    const Player& player = game.player(seat);
    const WrittenEntry* const earlier = player.written_in(move.earlier_field, move.column);
    if (earlier == nullptr) return unexpected(Refusal::not_written);
    if (awaits_gift_before_correction(game, seat)) return unexpected(Refusal::gift_comes_first);
    if (!Range{0, player.bonus_throws + earlier->bonus_throws}.contains(move.bonus_throws))
        return unexpected(Refusal::no_bonus_throw_left);

    const Column& column = player.sheet[move.column];
    if (move.field != earlier->field) {
        if (!game.rules().scoring.fields.contains(move.field)) return unexpected(Refusal::field_not_in_game);
        if (column.filled().contains(move.field)) return unexpected(Refusal::field_filled);
        if (game.rules().field_orders[move.column] != FieldOrder::free) return unexpected(Refusal::field_out_of_order);
    }
    const FieldSet open = earlier->open_before | FieldSet{move.field, earlier->field};
    const Vacancies then{open, !open.contains(Field::five_of_a_kind) && column.points(Field::five_of_a_kind) > 0};
    const std::optional<Entry> entry = entry_claimed(game.rules().scoring, then, move.field, move);
    if (!entry) return unexpected(Refusal::impossible_points);

    const bool loses_five =
        earlier->field == Field::five_of_a_kind && (move.field != earlier->field || entry->points == 0);
    if (loses_five && column.extra() > 0) return unexpected(Refusal::extras_need_it);
    if (move.field == earlier->field && *entry == earlier->entry && move.bonus_throws == earlier->bonus_throws)
        return unexpected(Refusal::nothing_to_correct);
    return with_gift_corrected(
        game, seat, move, {earlier->field, earlier->entry.points, move.field, move.column, *entry, move.bonus_throws});
}

Decision judge(const Game& game, Seat seat, const Give& move) {
    const Turn* const turn = game.turn_of(seat);
    if (turn == nullptr) return unexpected(Refusal::not_your_turn);
    if (turn->awaits != Awaits::gift) return unexpected(Refusal::no_gift_due);
    if (is_allowed_gift(game, seat, move.gift)) return Event{seat, Gifted{move.gift}};
    return unexpected(refusal_of_gift(game));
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
    std::vector<Seat> remaining = game.gift_takers_for(turn.seat);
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

Decision judge(const Game& game, Seat seat, const DealtIn& move) {
    if (seat != game.seats() || !game.takes_latecomers()) return unexpected(Refusal::too_late_to_join);
    return Event{seat, move};
}

}  // namespace

Decision decide(const Game& game, Seat seat, const Move& move) {
    if (game.is_over() && !std::holds_alternative<Correct>(move)) return unexpected(Refusal::game_over);
    const bool plays = seat < game.seats() && !game.player(seat).left;
    if (!plays && !std::holds_alternative<DealtIn>(move)) return unexpected(Refusal::not_playing);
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
        case Refusal::no_own_dice: return "The server throws for this seat, so its entries cannot be written.";
        case Refusal::turn_has_dice: return "The server has begun this turn, so it is finished with the server's dice.";
        case Refusal::impossible_points: return "No throw can bring those points in that field.";
        case Refusal::not_written: return "Only an entry that was written for own dice can be corrected.";
        case Refusal::nothing_to_correct: return "That is what the cell holds already.";
        case Refusal::extras_need_it: return "Extras in this column count on that Five of a kind. Correct those first.";
        case Refusal::too_late_to_join:
            return "A latecomer is dealt in only in the first third of a game of two or more.";
        case Refusal::gift_is_spent:
            return "A bonus throw that this double gave is spent already, and cannot come back.";
    }
    return {};
}

}  // namespace pasch::rules
