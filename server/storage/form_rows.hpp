#pragma once

#include <span>

#include "rooms/ports/archive.hpp"
#include "storage/database.hpp"

// One player's results from game to game, and the costs that reviews add to them.

namespace pasch::storage {

rooms::Stored<void> write_costs(Database& database, const rooms::GameToRead& game, std::span<const double> costs);
rooms::Stored<protocol::Form> read_form(Database& database, const rooms::RoomCode& code, rooms::PlayerId player);

}  // namespace pasch::storage
