#pragma once

#include <string_view>

#include "protocol/wire/commands.hpp"
#include "rooms/commands/command.hpp"
#include "rooms/state/room_state.hpp"

// Who has a seat, and who is host.

namespace pasch::rooms {

/// Seats a newcomer, whose key will be `token`, as the room's last member.
Outcome sit_down(RoomState& state, const CommandContext& context, const protocol::JoinByName& command,
                 std::string_view token);

/// Whose seat the token opens; `nobody` if none.
PlayerId holder_of(const RoomState& state, std::string_view token);

/// Makes `token` the only key to an absent player's seat.
Outcome hand_over(RoomState& state, const CommandContext& context, PlayerId player, std::string_view token);

Outcome act(RoomState& state, const CommandContext& context, const protocol::Leave& command);
Outcome act(RoomState& state, const CommandContext& context, const protocol::Remove& command);

Outcome act(RoomState& state, const CommandContext& context, const protocol::AddBot& command);
Outcome act(RoomState& state, const CommandContext& context, const protocol::StandIn& command);

/// A player with a token connects, and takes their seat back from a bot that stood in.
Change come_back(RoomState& state, PlayerId player);

Change pass_host(RoomState& state, PlayerId player);

/// The first person in seat order who is connected and could be host; `nobody` if there is none.
PlayerId first_present(const RoomState& state);

}  // namespace pasch::rooms
