#pragma once

#include <optional>

#include "rooms/ports/store.hpp"
#include "storage/db/database.hpp"

// The tables `games`, `moves` and `movers`. Writing a row a second time changes nothing.

namespace pasch::storage {

rooms::Phase phase_of(Database& database, rooms::RoomKey room, const rooms::Checkpoint& checkpoint);

void write_setup(Database& database, rooms::RoomKey room, const protocol::GameSetup& setup);
void insert_move(Database& database, rooms::RoomKey room, const rooms::GameMove& move);

/// Each row is checked by itself; whether they make up a game is not.
std::optional<protocol::GameLog> read_game(Database& database, rooms::RoomKey room, int game);

/// Nothing in the lobby, or if the moves do not fit together.
std::optional<rooms::Match> read_match(Database& database, rooms::RoomKey room, const rooms::Checkpoint& checkpoint,
                                       rooms::Uptime now);

void write_movers(Database& database, rooms::RoomKey room, const rooms::Movers& movers);

/// Makes the room's `movers` anew from its stored game. In a damaged game, nobody has a move.
void replay_for_movers(Database& database, rooms::RoomKey room, const rooms::Checkpoint& checkpoint);

}  // namespace pasch::storage
