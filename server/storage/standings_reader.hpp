#pragma once

#include "rooms/ports/archive.hpp"
#include "storage/database.hpp"

namespace pasch::storage {

/// The most recently played first. Rules that have dropped off this list begin a new set when they are played again.
std::vector<protocol::RuleSet> latest_rule_sets(Database& database, rooms::RoomKey room, int season);

/// The work behind `rooms::Archive::load_standings`.
rooms::Stored<protocol::Standings> read_standings(Database& database, const rooms::RoomCode& code,
                                                  const protocol::StandingsQuery& query);

}  // namespace pasch::storage
