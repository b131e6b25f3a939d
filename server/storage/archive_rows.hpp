#pragma once

#include "rooms/ports/archive.hpp"
#include "storage/database.hpp"

// The work behind each call of `rooms::Archive`, and what is written for it.

namespace pasch::storage {

/// Marks a game whose moves are all stored as finished, and enters it in the history and the league, once.
void finish_game(Database& database, rooms::RoomKey room, const rooms::FinishedGame& finished, rooms::Time now);

/// Enters the games that format 1 stored in the standings, in a transaction of its own.
void enter_earlier_games(Database& database);

rooms::Stored<std::optional<rooms::GameOutline>> read_outline(Database& database, const rooms::RoomCode& code,
                                                              int game);
rooms::Stored<std::optional<protocol::Record>> read_record(Database& database, const rooms::RoomCode& code, int game);
rooms::Stored<rooms::History> read_history(Database& database, const rooms::RoomCode& code, std::optional<int> from);
rooms::Stored<rooms::League> read_league(Database& database, const rooms::RoomCode& code, int from);

}  // namespace pasch::storage
