#pragma once

#include <string_view>

#include "protocol/wire/commands.hpp"
#include "rooms/commands/command.hpp"
#include "rooms/state/room_state.hpp"

// Who has a seat.

namespace pasch::rooms {

Objection unless_seat_is_free(const RoomState& state, const Limits& limits);

/// Gives them the next id and the last seat, without any check.
PlayerId add_occupant(Snapshot& room, Occupant occupant);

/// Seats a newcomer, whose key will be `token`, as the room's last occupant.
Outcome sit_down(RoomState& state, const CommandContext& context, const protocol::JoinByName& command,
                 std::string_view token);

/// Makes `token` the only key to an absent player's seat.
Outcome hand_over(RoomState& state, const CommandContext& context, PlayerId player, std::string_view token);

Outcome act(RoomState& state, const CommandContext& context, const protocol::Leave& command);
Outcome act(RoomState& state, const CommandContext& context, const protocol::Remove& command);
Outcome act(RoomState& state, const CommandContext& context, const protocol::Profile& command);

Outcome act(RoomState& state, const CommandContext& context, const protocol::AddBot& command);
Outcome act(RoomState& state, const CommandContext& context, const protocol::StandIn& command);

/// A player with a token connects, and takes their seat back from a bot that stood in. An owner is host again.
Change come_back(RoomState& state, PlayerId player);

}  // namespace pasch::rooms
