#include "storage/archive_rows.hpp"

#include "storage/game_rows.hpp"

namespace pasch::storage {

rooms::Stored<std::optional<protocol::Record>> read_record(Database& database, const rooms::RoomCode& code, int game) {
    Query row = database.query(R"(
        SELECT id, ended_ms FROM rooms LEFT JOIN games ON room = id AND number = ? WHERE code = ?)",
                               game, code.text());
    if (!row.next_row()) return std::unexpected(rooms::StoreFault::not_found);
    if (row.is_null(1)) return std::nullopt;

    protocol::Record record{read_game(database, row.integer(0), game).value(), code.text(), row.time(1)};
    const std::optional<rules::Game> played = record.replay();
    if (!played || !played->is_over()) throw Damage("a finished game's moves do not fit together");
    return record;
}

}  // namespace pasch::storage
