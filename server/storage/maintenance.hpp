#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "rooms/club/club.hpp"

// The operator's work on a data folder. All but `restore` may run beside the server. Each throws with a message for
// the operator, and those that take `is_cancelled` do so soon after it is set.

namespace pasch::storage {

struct Contents {
    std::int64_t rooms = 0;
    std::int64_t games = 0;
    bool was_damaged = false;
    std::vector<std::string> left_out{};       ///< Rooms whose games lay on a damaged page.
    std::vector<std::string> incomplete{};     ///< Rooms whose people, chat or results lay on one.
    std::vector<std::string> damaged_rooms{};  ///< Rooms whose data makes no sense. Only `restore` looks for these.
};

enum class IfDamaged : std::uint8_t { save_sound_rooms, throw_damage };

struct BackupOrder {
    std::filesystem::path file;
    bool may_overwrite = false;
    IfDamaged if_damaged = IfDamaged::save_sound_rooms;
};

/// Makes a consistent copy, which appears under its name only when it is checked and on disk. The copy of a damaged
/// database never overwrites a file.
Contents back_up(const std::filesystem::path& folder, const BackupOrder& order, const std::atomic<bool>& is_cancelled);

/// Whether every page of a database can be read.
bool is_sound(const std::filesystem::path& file, const std::atomic<bool>& is_cancelled);

bool has_rooms(const std::filesystem::path& folder);

struct Restored {
    Contents contents;
    std::vector<std::string> with_access_of_backup;  ///< Rooms whose link, people and door are the backup's again.
    std::optional<std::filesystem::path> set_aside;  ///< Where the database that was in the folder is now.
};

/// The database in a data folder, which has to be there.
std::filesystem::path existing_database(const std::filesystem::path& folder);

/// Checks the backup before it changes anything. From a damaged backup it restores the sound rooms, but only into a
/// folder without rooms.
Restored restore(const std::filesystem::path& file, const std::filesystem::path& folder, bool may_replace,
                 const std::atomic<bool>& is_cancelled);

struct RoomFilter {
    std::string code_part{};
    std::int64_t most = -1;  ///< All, if negative.
};

struct RoomSummary {
    rooms::RoomKey key = 0;
    std::string code;
    rooms::Time last_used;
    std::int64_t games = 0;
    bool is_deleted = false;
    bool is_damaged = false;
    std::string name{};
    std::vector<rooms::Person> people{};  ///< Those who have a seat.
};

/// Lists the rooms of a database or a backup, the most recently used first.
void list_rooms(const std::filesystem::path& file, const RoomFilter& filter,
                const std::function<void(RoomSummary)>& take);

}  // namespace pasch::storage
