#pragma once

#include "protocol/wire/commands.hpp"
#include "rooms/commands/command.hpp"

// What owners decide about the room as a whole.

namespace pasch::rooms {

Outcome act(RoomState& state, const CommandContext& context, const protocol::SetClub& command);
Outcome act(RoomState& state, const CommandContext& context, const protocol::Unbar& command);
Outcome act(RoomState& state, const CommandContext& context, const protocol::Merge& command);

/// Also clears away the knocks and the visitors, who came by the old link.
Outcome act(RoomState& state, const CommandContext& context, const protocol::NewLink& command);
Outcome act(RoomState& state, const CommandContext& context, const protocol::DeleteRoom& command);

}  // namespace pasch::rooms
