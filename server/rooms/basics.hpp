#pragma once

#include "protocol/wire/basics.hpp"
#include "protocol/wire/room_code.hpp"

namespace pasch::rooms {

using protocol::Duration;
using protocol::Error;
using protocol::ErrorCode;
using protocol::Phase;
using protocol::PlayerId;
using protocol::refusal;
using protocol::RoomCode;
using protocol::Step;
using protocol::Time;

/// How long servers have run on this database in all. A slow game's deadlines are stored on this scale, so neither
/// downtime nor a change of the date brings them nearer.
using Uptime = Duration;

/// The alarm of a room in which the server has a move to make, or which has been restored.
inline constexpr Uptime at_once{};

}  // namespace pasch::rooms
