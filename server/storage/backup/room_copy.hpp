#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rooms/ports/store.hpp"
#include "storage/db/database.hpp"

// Takes rooms from one database into another, row by row. The source may be damaged, or of an earlier format: columns
// go by their names, which no migration changes.

namespace pasch::storage {

/// Adds one table's rows of the room `from` to the room `to`.
void copy_rows(SQLite::Database& source, rooms::RoomKey from, Database& target, rooms::RoomKey to,
               const std::string& table);

struct CopiedRoom {
    rooms::RoomKey key = 0;
    bool is_whole = true;  ///< Otherwise some of its people, chat or results could not be read.
};

/// Within a transaction. The copy is not deleted, whatever the original is. Throws `SQLite::Exception` if the room's
/// games cannot be read. With `key` at 0, the copy gets a new one.
CopiedRoom copy_room(SQLite::Database& source, rooms::RoomKey room, Database& target, rooms::RoomKey key = 0);

/// What a damaged database has lost, by room code; a `?` where even that is lost.
struct Losses {
    std::vector<std::string> left_out{};
    std::vector<std::string> incomplete{};
};

Losses copy_sound_rooms(SQLite::Database& source, Database& target);

}  // namespace pasch::storage
