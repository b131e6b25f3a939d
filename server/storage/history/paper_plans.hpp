#pragma once

#include "rooms/ports/archive.hpp"
#include "storage/db/database.hpp"

// A room's history as a spreadsheet, on its way in and out. Nothing here writes to the database.

namespace pasch::storage {

rooms::Stored<rooms::PaperVerdict> plan_paper(Database& database, const rooms::RoomCode& code,
                                              const rooms::PaperRequest& request, rooms::Time now);

rooms::Stored<std::string> write_results(Database& database, const rooms::RoomCode& code, protocol::Language language);

}  // namespace pasch::storage
