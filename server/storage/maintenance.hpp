#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "rooms/basics.hpp"

// The operator's work on a data folder. All but `restore` may run beside the server. Each throws with a message for
// the operator.

namespace pasch::storage {

struct Contents {
    std::int64_t rooms = 0;
    std::int64_t games = 0;
    std::vector<std::string> damaged_rooms{};  ///< Only `restore` looks for these.
};

/// A consistent copy, which appears under its name only when it is whole and on disk.
Contents back_up(const std::filesystem::path& folder, const std::filesystem::path& file, bool may_overwrite);

struct Restored {
    Contents contents;
    std::optional<std::filesystem::path> set_aside;  ///< Where the database that was in the folder is now.
};

/// Checks the copy before it touches anything.
Restored restore(const std::filesystem::path& file, const std::filesystem::path& folder, bool may_replace);

struct RoomSummary {
    std::string code;
    rooms::Time last_used;
    std::int64_t games = 0;
    std::optional<std::vector<std::string>> names{};  ///< None for a damaged room.
    bool is_deleted = false;
};

/// The most recently used first.
void list_rooms(const std::filesystem::path& folder, const std::function<void(const RoomSummary&)>& take);

/// For good. A running server sends the room's players away at their next move.
void erase_room(const std::filesystem::path& folder, const rooms::RoomCode& code);

/// Brings back a room that was deleted or has expired.
void restore_room(const std::filesystem::path& folder, const rooms::RoomCode& code, rooms::Time now);

/// A running server loads the room anew when it next tries to store it.
void appoint_owner(const std::filesystem::path& folder, const rooms::RoomCode& code, const std::string& name_or_knock);

}  // namespace pasch::storage
