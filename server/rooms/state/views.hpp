#pragma once

#include "protocol/wire/messages.hpp"
#include "rooms/commands/command.hpp"
#include "rooms/state/room_state.hpp"

// What clients may see of a room. The views borrow from it.

namespace pasch::rooms {

protocol::Parts whole_of(const RoomState& state, PlayerId viewer);

/// Where all throw together, these are what everyone gets, and so lack `turn`.
protocol::Parts parts_touched_by(const Change& change, const RoomState& state);

/// For a spectator, `player` is `nobody` and the token is ignored.
protocol::Welcome welcome_to(const RoomState& state, PlayerId player, std::string_view token, Time now);

}  // namespace pasch::rooms
