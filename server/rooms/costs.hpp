#pragma once

#include "protocol/wire/commands.hpp"
#include "rooms/room.hpp"

// What a request costs the server, to be charged to the sender's address.

namespace pasch::rooms {

/// In units of work. One is about what it takes to send a message to one connection.
inline constexpr double work_of_advice = 50;
inline constexpr double work_of_form = 2000;
double work_to_find_rooms(std::size_t rooms);
double work_to_load_moves(std::int64_t moves);
double work_to_send_moves(std::int64_t moves);
double work_for_bytes(std::size_t bytes);
double work_for(const protocol::Command& command, const Room& room);

/// The bytes that the command makes the room store. A game is charged whole at its start, and so can always end.
double storage_for(const protocol::Command& command, const RoomState& state);

}  // namespace pasch::rooms
