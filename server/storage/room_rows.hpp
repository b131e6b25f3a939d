#pragma once

#include "rooms/ports/store.hpp"
#include "storage/database.hpp"

// The work behind each call of `rooms::Store`. What writes runs within a transaction.

namespace pasch::storage {

std::int64_t count_rooms(Database& database);
std::optional<rooms::RoomKey> key_of(Database& database, const rooms::RoomCode& code);
void delete_room(Database& database, rooms::RoomKey room);

rooms::Stored<void> create_room(Database& database, const rooms::RoomCode& code, const rooms::Snapshot& snapshot,
                                rooms::Time now);
rooms::Stored<rooms::StoredRoom> load_room(Database& database, const rooms::RoomCode& code);
rooms::Stored<void> save_room(Database& database, rooms::RoomKey room, const rooms::Writes& writes, rooms::Time now);

/// Returns whether more rooms are due.
bool expire_rooms(Database& database, const rooms::Expiry& expiry);

}  // namespace pasch::storage
