#pragma once

#include <filesystem>

namespace pasch::bench {

/// Copies room 1, with its finished game, until the database has that many rooms. No server may be running on it.
void multiply_first_room(const std::filesystem::path& database, int rooms);

}  // namespace pasch::bench
