#include <fmt/format.h>

#include "rooms/lobby/commands.hpp"
#include "rooms/match/commands.hpp"

namespace pasch::rooms {
namespace {

/// Keeps a game's length bounded.
constexpr int most_corrections = 100;

/// The sender's seat, if they answer the step that is due from them.
std::expected<rules::Seat, Error> seat_at_step(const RoomState& state, PlayerId sender, Step step) {
    if (auto objection = unless_in(Phase::playing, state)) return *objection;
    const rules::Game& game = state.match->game();
    const std::optional<rules::Seat> seat = state.match->plays(sender) ? state.match->seat_of(sender) : std::nullopt;
    if (seat || !game.is_together()) {
        if (auto objection = unless_at_step(game.step_for(seat.value_or(game.turns().front().seat)), step))
            return *objection;
    }
    if (!seat) return refusal(ErrorCode::not_your_turn, "You have no seat in this game.");
    return *seat;
}

/// The sender, or whom the host names among those with own dice.
std::expected<PlayerId, Error> mover_named(const RoomState& state, const Context& context, PlayerId named) {
    if (named == PlayerId::nobody || named == context.sender) return context.sender;
    if (auto objection = unless_host(state, context)) return *objection;
    const std::optional<rules::Seat> seat = state.match ? state.match->seat_of(named) : std::nullopt;
    if (seat && state.match->game().player(*seat).has_own_dice) return named;
    return refusal(ErrorCode::bad_player, "The host moves only for a player who has their own dice.");
}

std::expected<rules::Seat, Error> seat_at_step(const RoomState& state, const Context& context, PlayerId named,
                                               Step step) {
    const auto mover = mover_named(state, context, named);
    return mover ? seat_at_step(state, *mover, step) : std::unexpected(mover.error());
}

/// Someone without a seat is refused for the same reason as the giver would be: they are no opponent.
rules::Gift gift_to(std::span<const PlayerId> recipients, const Match& match, rules::Seat giver) {
    rules::Gift gift;
    for (const PlayerId player : recipients)
        gift.push_back(match.seat_of(player).value_or(giver));
    return gift;
}

rules::Write move_of(const protocol::Writing& said) {
    return {{said.field, said.column}, {said.points, said.is_double, said.five_alike, said.bonus_throws}};
}

/// A member's entry makes members of all who play.
ActResult enter(RoomState& state, const Context& context, rules::Seat seat, rules::Move move) {
    const auto by = state.match->player_at(seat) == context.sender ? protocol::Actor::player : protocol::Actor::host;
    ActResult outcome = play(*state.match, {seat, std::move(move), by}, context.now);
    if (outcome && state.club.is(Role::member, context.sender)) admit_players(state.club, *state.match);
    return outcome;
}

}  // namespace

std::unexpected<Error> refused_by_rules(rules::Refusal reason) {
    if (reason == rules::Refusal::gift_is_spent) return refusal(ErrorCode::gift_spent, std::string(describe(reason)));
    const bool is_about_turn = reason == rules::Refusal::not_your_turn || reason == rules::Refusal::turn_is_finished;
    return refusal(is_about_turn ? ErrorCode::not_your_turn : ErrorCode::illegal_move, std::string(describe(reason)));
}

Objection unless_at_step(Step due, Step step) {
    if (step == due) return std::nullopt;
    return refusal(ErrorCode::stale_step, fmt::format("The turn is at step {}, not {}.", due, step));
}

ActResult play(Match& match, Attempt attempt, Uptime now) {
    const rules::Game& game = match.game();
    if (auto* const thrown = std::get_if<rules::Throw>(&attempt.move)) {
        thrown->faces = protocol::faces_for(match.setup().latest_seed(), game.step_for(attempt.seat), attempt.nonce);
    }
    auto event = rules::decide(game, attempt.seat, attempt.move);
    if (!event) return refused_by_rules(event.error());

    match.apply({game.step_of(*event), attempt.by, std::move(attempt.nonce), std::move(*event)}, now);
    return event_of(match.latest_move(), match.setup());
}

ActResult act(RoomState& state, const Context& context, const protocol::Hold& command) {
    const auto seat = seat_at_step(state, context.sender, command.step);
    if (!seat) return std::unexpected(seat.error());
    const auto allowed = rules::check_hold(state.match->game(), *seat, command.held);
    if (!allowed) return refused_by_rules(allowed.error());

    state.match->show_holds(*seat, command.held, context.now);
    return protocol::DiceHeld{context.sender, command.held};
}

ActResult act(RoomState& state, const Context& context, const protocol::Roll& command) {
    const auto seat = seat_at_step(state, context.sender, command.step);
    if (!seat) return std::unexpected(seat.error());
    const rules::Game& game = state.match->game();
    if (const rules::Turn* const turn = game.turn_of(*seat);
        game.player(*seat).has_own_dice && (turn == nullptr || turn->throws == 0))
        return refusal(ErrorCode::illegal_move, "This seat throws its own dice. Send `write`.");
    const rules::Throw move{command.held, command.bonus};
    return play(*state.match, {.seat = *seat, .move = move, .nonce = command.nonce}, context.now);
}

ActResult act(RoomState& state, const Context& context, const protocol::Score& command) {
    const auto seat = seat_at_step(state, context.sender, command.step);
    if (!seat) return std::unexpected(seat.error());
    return enter(state, context, *seat, rules::Score{command.field, command.column});
}

ActResult act(RoomState& state, const Context& context, const protocol::Write& command) {
    const auto seat = seat_at_step(state, context, command.player, command.step);
    if (!seat) return std::unexpected(seat.error());
    return enter(state, context, *seat, move_of(command));
}

ActResult act(RoomState& state, const Context& context, const protocol::Correct& command) {
    if (auto objection = unless_seated(context)) return *objection;
    if (!state.match) return refusal(ErrorCode::wrong_phase, "An entry can be corrected only until the rematch.");
    const auto player = mover_named(state, context, command.player);
    if (!player) return std::unexpected(player.error());
    Match& match = *state.match;
    const std::optional<rules::Seat> seat = match.seat_of(*player);
    if (!seat) return refusal(ErrorCode::not_your_turn, "You have no seat in this game.");
    if (match.corrections(*seat) >= most_corrections)
        return refusal(ErrorCode::illegal_move,
                       fmt::format("A sheet is corrected at most {} times.", most_corrections));

    rules::Correct move{move_of(command), command.from.value_or(command.field), gift_to(command.to, match, *seat),
                        command.anyway};
    return play(match,
                {*seat, std::move(move), *player == context.sender ? protocol::Actor::player : protocol::Actor::host},
                context.now);
}

ActResult act(RoomState& state, const Context& context, const protocol::Gift& command) {
    const auto seat = seat_at_step(state, context, command.player, command.step);
    if (!seat) return std::unexpected(seat.error());
    return play(*state.match, {*seat, rules::Give{gift_to(command.to, *state.match, *seat)}}, context.now);
}

ActResult act(RoomState& state, const Context& context, const protocol::Takeback& command) {
    const auto seat = seat_at_step(state, context, command.player, command.step);
    if (!seat) return std::unexpected(seat.error());
    if (state.match->game().fresh_entry_of(*seat) != nullptr && state.match->is_entry_final(*seat)) {
        return refusal(ErrorCode::illegal_move, "A turn that the server finished cannot be taken back.");
    }
    return play(*state.match, {*seat, rules::TakeBack{}}, context.now);
}

protocol::Event end_early(Match& match, Uptime now) {
    const rules::Game& game = match.game();
    const rules::Seat first = game.turns().front().seat;

    // A game that only waits for its last round to close has been played to its end.
    const bool is_played = game.all_turns().size() == game.turns().size() && game.first_to_move() == nullptr &&
                           turns_left(game.rules().scoring, game.player(first).sheet) == 0;
    const rules::Move move = is_played ? rules::Move(rules::CloseRound{}) : rules::End{};
    return must_succeed(play(match, {first, move, protocol::Actor::host}, now));
}

ActResult act(RoomState& state, const Context& context, const protocol::EndGame&) {
    if (auto objection = unless_host_in(Phase::playing, state, context)) return *objection;
    if (auto objection = unless_own_device(state, context)) return *objection;
    return end_early(*state.match, context.now);
}

std::expected<rules::Seat, Error> seat_of_mover(const RoomState& state, PlayerId sender, Step step) {
    const auto seat = seat_at_step(state, sender, step);
    if (!seat) return std::unexpected(seat.error());
    const auto may_move = rules::check_hold(state.match->game(), *seat, {});
    if (!may_move) return refused_by_rules(may_move.error());
    return seat;
}

}  // namespace pasch::rooms
