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

}  // namespace pasch::rooms
