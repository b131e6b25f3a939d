#pragma once

#include "protocol/wire/commands.hpp"
#include "rooms/commands/command.hpp"
#include "rooms/state/room_state.hpp"

// What happens around a game: setting it up, talking, and going back to the lobby.

namespace pasch::rooms {

Outcome act(RoomState& state, const CommandContext& context, const protocol::Reorder& command);
Outcome act(RoomState& state, const CommandContext& context, const protocol::Start& command);
Outcome act(RoomState& state, const CommandContext& context, const protocol::Rematch& command);
Outcome act(RoomState& state, const CommandContext& context, const protocol::Chat& command);

}  // namespace pasch::rooms
