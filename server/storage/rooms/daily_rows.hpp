#pragma once

#include "rooms/ports/archive.hpp"
#include "storage/db/database.hpp"

// The tables `daily_days` and `daily_games`.
namespace pasch::storage {

/// Leaves the attempts that it does not list as they are.
void write_daily(Database& database, rooms::RoomKey room, const protocol::Daily& daily);

/// That day's, or without one the latest.
std::optional<protocol::Daily> read_daily(Database& database, rooms::RoomKey room,
                                          std::optional<protocol::Day> day = std::nullopt);

/// For one that is damaged.
void drop_latest_daily(Database& database, rooms::RoomKey room);

/// Nothing if nobody has played in the last week.
std::optional<protocol::DailyProgress> read_progress(Database& database, rooms::RoomKey room, rooms::PlayerId person,
                                                     protocol::Day today);

rooms::Stored<std::optional<rooms::DailyReport>> read_daily_report(Database& database, const rooms::RoomCode& code,
                                                                   const rooms::DailyQuery& query);

}  // namespace pasch::storage
