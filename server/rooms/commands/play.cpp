#include "rooms/commands/play.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "protocol/rules/gifts.hpp"
#include "rooms/commands/command.hpp"

namespace pasch::rooms {
namespace {

using rules::Seat;

std::unexpected<Error> refused_by_rules(rules::Refusal reason) {
    const bool is_about_turn = reason == rules::Refusal::not_your_turn;
    return refusal(is_about_turn ? ErrorCode::not_your_turn : ErrorCode::illegal_move, std::string(describe(reason)));
}

/// The sender's seat, if they answer the running game's present step.
std::expected<Seat, Error> seat_at_step(const RoomState& state, const CommandContext& context, Step step) {
    if (auto objection = unless_in(Phase::playing, state)) return *objection;
    if (step != state.match->step()) {
        return refusal(ErrorCode::stale_step,
                       fmt::format("The game is at step {}, not {}.", state.match->step(), step));
    }
    const std::optional<Seat> seat = state.match->setup().seat_of(context.sender);
    if (!seat) return refusal(ErrorCode::not_your_turn, "You have no seat in this game.");
    return *seat;
}

bool changes_sheet(const rules::Event& event) {
    return std::holds_alternative<rules::Scored>(event.what) || std::holds_alternative<rules::TakenBack>(event.what);
}

}  // namespace

Outcome play(Match& match, Attempt attempt, Time now) {
    if (auto* const thrown = std::get_if<rules::Throw>(&attempt.move)) {
        thrown->faces = protocol::faces_for(match.setup().seed, match.step(), attempt.nonce);
    }
    auto event = rules::decide(match.game(), attempt.seat, attempt.move);
    if (!event) return refused_by_rules(event.error());

    Change change{.event = {}, .turn = true};
    for (const Seat seat : seats_with_new_stock(match.game(), *event))
        change.players.push_back(match.player_at(seat));
    const bool may_change_places = changes_sheet(*event);
    if (may_change_places) change.sheets = {match.player_at(event->seat)};
    const auto places_before = may_change_places ? match.game().places() : std::vector<std::optional<int>>{};

    protocol::LoggedMove move{match.step(), attempt.by, std::move(attempt.nonce), std::move(*event)};
    match.apply(move, now);
    change.event = protocol::Moved{std::move(move), &match.setup()};
    change.room = match.game().is_over() || (may_change_places && match.game().places() != places_before);
    return change;
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::Hold& command) {
    const auto seat = seat_at_step(state, context, command.step);
    if (!seat) return std::unexpected(seat.error());
    const auto allowed = rules::check_hold(state.match->game(), *seat, command.held);
    if (!allowed) return refused_by_rules(allowed.error());

    state.match->show_holds(command.held);
    return Change{.event = protocol::DiceHeld{context.sender, command.held}, .turn = true};
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::Roll& command) {
    const auto seat = seat_at_step(state, context, command.step);
    if (!seat) return std::unexpected(seat.error());
    const rules::Throw move{command.held, command.bonus};
    return play(*state.match, {.seat = *seat, .move = move, .nonce = command.nonce}, context.now);
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::Score& command) {
    const auto seat = seat_at_step(state, context, command.step);
    if (!seat) return std::unexpected(seat.error());
    return play(*state.match, {*seat, rules::Score{command.field, command.column}}, context.now);
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::Gift& command) {
    const auto seat = seat_at_step(state, context, command.step);
    if (!seat) return std::unexpected(seat.error());
    // Someone without a seat is refused for the same reason as the giver would be: they are no opponent.
    rules::Give move;
    for (const PlayerId player : command.to)
        move.gift.push_back(state.match->setup().seat_of(player).value_or(*seat));
    return play(*state.match, {*seat, std::move(move)}, context.now);
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::Takeback& command) {
    const auto seat = seat_at_step(state, context, command.step);
    if (!seat) return std::unexpected(seat.error());
    if (state.match->game().last_entry() && state.match->last_entry_is_final()) {
        return refusal(ErrorCode::illegal_move, "A turn that the server finished cannot be taken back.");
    }
    return play(*state.match, {*seat, rules::TakeBack{}}, context.now);
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::EndGame&) {
    if (auto objection = unless_host_in(Phase::playing, state, context)) return *objection;
    return play(*state.match, {state.match->game().turn().seat, rules::End{}, protocol::Actor::host}, context.now);
}

std::expected<void, Error> check_is_mover(const RoomState& state, const CommandContext& context, Step step) {
    const auto seat = seat_at_step(state, context, step);
    if (!seat) return std::unexpected(seat.error());
    const auto may_move = rules::check_hold(state.match->game(), *seat, {});
    if (!may_move) return refused_by_rules(may_move.error());
    return {};
}

}  // namespace pasch::rooms
