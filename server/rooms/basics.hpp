#pragma once

#include <expected>
#include <string>

#include "protocol/basics.hpp"
#include "protocol/room_code.hpp"

namespace pasch::rooms {

using protocol::Duration;
using protocol::Error;
using protocol::ErrorCode;
using protocol::Phase;
using protocol::PlayerId;
using protocol::RoomCode;
using protocol::Step;
using protocol::Time;

inline std::unexpected<Error> refusal(ErrorCode code, std::string message) {
    return std::unexpected(Error{code, std::move(message)});
}

}  // namespace pasch::rooms
