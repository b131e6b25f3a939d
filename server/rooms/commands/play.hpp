#pragma once

#include <string>

#include "protocol/rules/decide.hpp"
#include "protocol/wire/commands.hpp"
#include "rooms/commands/command.hpp"
#include "rooms/state/room_state.hpp"

// The moves of a running game.

namespace pasch::rooms {

Outcome act(RoomState& state, const CommandContext& context, const protocol::Hold& command);
Outcome act(RoomState& state, const CommandContext& context, const protocol::Roll& command);
Outcome act(RoomState& state, const CommandContext& context, const protocol::Score& command);
Outcome act(RoomState& state, const CommandContext& context, const protocol::Gift& command);
Outcome act(RoomState& state, const CommandContext& context, const protocol::Takeback& command);
Outcome act(RoomState& state, const CommandContext& context, const protocol::EndGame& command);

/// The sender's seat, if it is for them to throw or to fill a field at this step.
std::expected<rules::Seat, Error> seat_of_mover(const RoomState& state, const CommandContext& context, Step step);

struct Attempt {
    rules::Seat seat = 0;
    rules::Move move;  ///< The faces of a throw are ignored: they come from the game's seed.
    protocol::Actor by = protocol::Actor::player;
    std::string nonce{};
};

/// The way that every move takes, whoever makes it.
Outcome play(Match& match, Attempt attempt, Time now);

}  // namespace pasch::rooms
