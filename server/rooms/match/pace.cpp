#include "rooms/match/commands.hpp"

namespace pasch::rooms {
namespace {

Objection unless_in_running_game(const RoomState& state, const Context& context) {
    if (auto objection = unless_seated(context)) return objection;
    if (auto objection = unless_in(Phase::playing, state)) return objection;
    if (state.match->plays(context.sender)) return std::nullopt;
    return refusal(ErrorCode::not_your_turn, "You have no seat in this game.");
}

}  // namespace

ActResult act(RoomState& state, const Context& context, const protocol::Pause& command) {
    if (auto objection = unless_in_running_game(state, context)) return *objection;
    Match& match = *state.match;
    if (!match.is_slow()) return refusal(ErrorCode::illegal_move, "Only a slow game can be paused.");
    if (command.paused) {
        match.begin_pause(context.sender);
        return protocol::Paused{context.sender, true};
    }
    if (!match.pause()) return refusal(ErrorCode::illegal_move, "The game is not paused.");

    match.end_pause(context.now);
    for (rules::Seat seat = 0; seat < match.game().seats(); ++seat)
        match.seat(seat).timeouts = 0;
    return protocol::Paused{context.sender, false};
}

ActResult act(RoomState& state, const Context& context, const protocol::Nudge& command) {
    if (auto objection = unless_in_running_game(state, context)) return *objection;
    Match& match = *state.match;
    std::vector<rules::Seat> movers = match.seats_to_move();
    std::erase_if(movers, [&](rules::Seat seat) {
        const PlayerId mover = match.player_at(seat);
        return mover == context.sender || (command.player && command.player != mover);
    });
    if (movers.empty()) return refusal(ErrorCode::bad_player, "A nudge is for another person who has a move to make.");
    std::erase_if(movers, [&](rules::Seat seat) { return match.is_nudged(seat); });
    if (movers.empty()) return refusal(ErrorCode::illegal_move, "A player can be nudged only once a turn.");

    protocol::Nudged nudged{context.sender};
    for (const rules::Seat seat : movers) {
        match.seat(seat).nudged_in = match.turns_opened();
        match.seat(seat).nudged_by = context.sender;
        const PlayerId player = nudged.to.emplace_back(match.player_at(seat));
        if (!state.connected.contains(player) && !state.club.find(player)->gets_notices())
            nudged.unreached.push_back(player);
    }
    return nudged;
}

ActResult act(RoomState& state, const Context& context, const protocol::Hurry& command) {
    if (auto objection = unless_host(state, context)) return *objection;
    state.lobby.hurried = command.hurry;
    return protocol::Hurried{context.sender, command.hurry};
}

ActResult act(RoomState& state, const Context& context, const protocol::StandIn& command) {
    const auto [player, level] = command;
    if (auto objection = unless_host(state, context)) return *objection;
    if (!state.club.has_seat(player) || state.connected.contains(player)) {
        return refusal(ErrorCode::bad_player, "That is possible only for the seat of a person who is absent.");
    }
    state.set_stand_in(player, level);
    return protocol::StoodIn{player, level};
}

}  // namespace pasch::rooms
