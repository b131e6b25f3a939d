#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "rooms/basics.hpp"
#include "storage/db/database.hpp"

namespace pasch::storage {

/// For a whole restore, within a transaction. Gives each room of `restored` the link, people, door, chat and games of
/// the day that it has in the database `replaced`, which may be of any format, damaged or missing. Returns the codes of
/// the rooms for which that could not be done.
std::vector<std::string> keep_present_access(Database& restored, const std::filesystem::path& replaced,
                                             rooms::Time made_at);

}  // namespace pasch::storage
