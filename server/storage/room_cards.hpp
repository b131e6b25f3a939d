#pragma once

#include "rooms/ports/archive.hpp"
#include "storage/database.hpp"

namespace pasch::storage {

/// The work behind `rooms::Archive::find_rooms`. With `restore`, it runs within a transaction.
rooms::RoomCards find_rooms(Database& database, const protocol::Search& search, rooms::Moment now);

}  // namespace pasch::storage
