#pragma once

#include "rooms/archive.hpp"
#include "storage/database.hpp"

// The work behind each call of `rooms::Archive`.

namespace pasch::storage {

rooms::Stored<std::optional<protocol::Record>> read_record(Database& database, const rooms::RoomCode& code, int game);

}  // namespace pasch::storage
