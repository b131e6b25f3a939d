#include "rooms/commands/waiting.hpp"

#include <algorithm>

namespace pasch::rooms {
namespace {

Objection unless_in_running_game(const RoomState& state, const CommandContext& context) {
    if (auto objection = unless_seated(context)) return objection;
    if (auto objection = unless_in(Phase::playing, state)) return objection;
    if (state.match->setup().seat_of(context.sender)) return std::nullopt;
    return refusal(ErrorCode::not_your_turn, "You have no seat in this game.");
}

}  // namespace

Change pause(RoomState& state, PlayerId by) {
    state.paused_by = by;
    return {.event = protocol::Paused{by, true}, .room = true};
}

void end_pause(RoomState& state, Time now) {
    state.paused_by.reset();
    TurnClock& clock = state.match->clock();
    clock.set_left(clock.allowance(), now);
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::Pause& command) {
    if (auto objection = unless_in_running_game(state, context)) return *objection;
    if (!state.is_slow()) return refusal(ErrorCode::illegal_move, "Only a slow game can be paused.");
    if (command.paused) return pause(state, context.sender);
    if (!state.paused_by) return refusal(ErrorCode::illegal_move, "The game is not paused.");

    end_pause(state, context.now);
    for (Occupant& occupant : state.occupants)
        occupant.timeouts = 0;
    return Change{.event = protocol::Paused{context.sender, false}, .room = true};
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::Nudge& command) {
    if (auto objection = unless_in_running_game(state, context)) return *objection;
    std::vector<PlayerId> movers;
    for (const rules::Seat seat : state.movers()) {
        const PlayerId mover = state.match->player_at(seat);
        const bool is_meant = command.player == PlayerId::nobody || command.player == mover;
        if (is_meant && mover != context.sender) movers.push_back(mover);
    }
    if (movers.empty()) return refusal(ErrorCode::bad_player, "A nudge is for another person who has a move to make.");

    const int turn = state.match->turns_opened();
    std::erase_if(movers, [&](PlayerId mover) { return state.find(mover)->nudged_in == turn; });
    if (movers.empty()) return refusal(ErrorCode::illegal_move, "A player can be nudged only once a turn.");

    for (const PlayerId mover : movers)
        state.find(mover)->nudged_in = turn;
    Change change{.event = protocol::Nudged{context.sender, movers}, .turn = movers.size() > 1};
    if (!change.turn) change.turn_of = movers.front();
    return change;
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::Hurry& command) {
    if (auto objection = unless_host(state, context)) return *objection;
    state.hurried = command.hurry;
    return Change{.event = protocol::Hurried{context.sender, command.hurry}, .room = true};
}

}  // namespace pasch::rooms
