#pragma once

#include "protocol/wire/messages.hpp"
#include "protocol/wire/view.hpp"
#include "rooms/delivery/updates.hpp"
#include "rooms/room_state.hpp"

// What clients may see of a room.
namespace pasch::rooms {

/// `date_at_zero` is the date at which the uptime would have been zero, by which a deadline becomes a date.
View view_of(const RoomState& state, Time date_at_zero);

/// Only for that person's own eyes.
std::vector<protocol::DeviceView> devices_of(const Person& person);

}  // namespace pasch::rooms
