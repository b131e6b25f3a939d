#pragma once

#include "protocol/wire/commands.hpp"
#include "rooms/commands/command.hpp"

// What players do about waiting for each other: pausing a slow game, nudging, and hurrying the bots.

namespace pasch::rooms {

Outcome act(RoomState& state, const CommandContext& context, const protocol::Pause& command);
Outcome act(RoomState& state, const CommandContext& context, const protocol::Nudge& command);
Outcome act(RoomState& state, const CommandContext& context, const protocol::Hurry& command);

/// `by` is `nobody` if the game pauses itself.
Change pause(RoomState& state, PlayerId by);

/// The open turns begin their time anew, since nobody knew when the pause would end.
void end_pause(RoomState& state, Time now);

}  // namespace pasch::rooms
