#pragma once

#include "protocol/wire/commands.hpp"
#include "rooms/commands/command.hpp"

// What the host decides about the rules of the next game.

namespace pasch::rooms {

Outcome act(RoomState& state, const CommandContext& context, const protocol::Configure& command);

/// Replaces what was saved under that name, in any letter case.
Outcome act(RoomState& state, const CommandContext& context, const protocol::SaveRules& command);
Outcome act(RoomState& state, const CommandContext& context, const protocol::ForgetRules& command);

/// A seat keeps its handicap from game to game.
Outcome act(RoomState& state, const CommandContext& context, const protocol::SetHandicap& command);

}  // namespace pasch::rooms
