#pragma once

#include "protocol/rules/decide.hpp"
#include "rooms/command.hpp"

// What players do in a running game.
namespace pasch::rooms {

// moves.cpp

ActResult act(RoomState& state, const Context& context, const protocol::Hold& command);
ActResult act(RoomState& state, const Context& context, const protocol::Roll& command);
ActResult act(RoomState& state, const Context& context, const protocol::Score& command);
ActResult act(RoomState& state, const Context& context, const protocol::Write& command);
ActResult act(RoomState& state, const Context& context, const protocol::Correct& command);
ActResult act(RoomState& state, const Context& context, const protocol::Gift& command);
ActResult act(RoomState& state, const Context& context, const protocol::Takeback& command);
ActResult act(RoomState& state, const Context& context, const protocol::EndGame& command);

std::unexpected<Error> refused_by_rules(rules::Refusal reason);
Objection unless_at_step(Step due, Step step);

/// The sender's seat, if it is for them to throw or to fill a field at this step.
std::expected<rules::Seat, Error> seat_of_mover(const RoomState& state, PlayerId sender, Step step);

struct Attempt {
    rules::Seat seat = 0;
    rules::Move move;  ///< The faces of a throw are ignored: they come from the game's seed.
    protocol::Actor by = protocol::Actor::player;
    std::string nonce{};
};

/// The way that every move takes, whoever makes it.
ActResult play(Match& match, Attempt attempt, Uptime now);

/// For a running game.
protocol::Event end_early(Match& match, Uptime now);

// pace.cpp: what players do about waiting for each other.

ActResult act(RoomState& state, const Context& context, const protocol::Pause& command);
ActResult act(RoomState& state, const Context& context, const protocol::Nudge& command);
ActResult act(RoomState& state, const Context& context, const protocol::Hurry& command);
ActResult act(RoomState& state, const Context& context, const protocol::StandIn& command);

}  // namespace pasch::rooms
