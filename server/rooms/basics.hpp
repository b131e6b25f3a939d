#pragma once

#include <cstdint>

#include "protocol/wire/basics.hpp"
#include "protocol/wire/room_code.hpp"

namespace pasch::rooms {

using protocol::DeviceId;
using protocol::Duration;
using protocol::Error;
using protocol::ErrorCode;
using protocol::Phase;
using protocol::PlayerId;
using protocol::refusal;
using protocol::RoomCode;
using protocol::Step;
using protocol::Time;

/// The store's number for a room. Unlike a code, it is never used again and opens nothing, so the log can show it.
using RoomKey = std::int64_t;

/// How long servers have run on this database in all. Rooms keep time on this scale, so neither downtime nor a change
/// of the date brings a deadline nearer.
using Uptime = Duration;

/// The alarm of a room in which the server has a move or a call to make, or which has just come back.
inline constexpr Uptime at_once{};
inline constexpr Uptime never = Uptime::max();

/// The same for all connections from one address, and too short to tell the address from.
using Origin = std::uint16_t;

}  // namespace pasch::rooms
