#pragma once

#include "rooms/ports/archive.hpp"
#include "storage/db/database.hpp"

// Finished games: their results, their records and the history.

namespace pasch::storage {

/// Marks a game as finished, and enters it in the history and the league. For one that is finished already, this is a
/// correction, and keeps its date.
void finish_game(Database& database, rooms::RoomKey room, protocol::Result result, rooms::Time now);

/// Stores a result anew from the game's moves, but leaves the league alone. Throws `Damage` before it writes anything.
protocol::PastGame replay_for_result(Database& database, rooms::RoomKey room, int game, rooms::Time ended_at);

rooms::Stored<std::optional<rooms::GameOutline>> read_outline(Database& database, const rooms::RoomCode& code,
                                                              int game);
rooms::Stored<std::optional<protocol::Record>> read_record(Database& database, const rooms::RoomCode& code, int game);
rooms::Stored<rooms::History> read_history(Database& database, const rooms::RoomCode& code, std::optional<int> from);

}  // namespace pasch::storage
