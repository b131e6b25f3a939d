#pragma once

#include <span>

#include "rooms/ports/archive.hpp"
#include "storage/db/database.hpp"

// One person's results from game to game, and the costs that reviews add to them.

namespace pasch::storage {

rooms::Stored<void> write_costs(Database& database, const rooms::GameToRead& game,
                                std::span<const std::optional<double>> costs);
rooms::Stored<protocol::Form> read_form(Database& database, const rooms::RoomCode& code,
                                        const protocol::FormQuery& query);

}  // namespace pasch::storage
