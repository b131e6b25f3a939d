#include "storage/room_rows.hpp"

#include <limits>
#include <set>

#include "storage/archive_rows.hpp"
#include "storage/game_rows.hpp"
#include "storage/snapshot_json.hpp"

namespace pasch::storage {
namespace {

using rooms::RoomKey;
using rooms::StoreFault;
using rooms::Time;

/// A move alone renews `touched_ms` no more often than this, which spares most commits two pages.
constexpr rooms::Duration touch_interval = std::chrono::hours(1);
constexpr std::size_t rooms_expired_at_once = 50;
constexpr std::int64_t rows_expired_at_once = 10'000;

void insert_chat(Database& database, RoomKey room, const rooms::NumberedChat& chat) {
    const protocol::ChatLine& line = chat.line;
    database.execute("INSERT OR IGNORE INTO chat (room, number, player, name, text, at_ms) VALUES (?, ?, ?, ?, ?, ?)",
                     room, chat.number, line.player, line.name, line.text, line.at);
    database.execute("DELETE FROM chat WHERE room = ? AND number <= ?", room, chat.number - rooms::chat_lines_kept);
}

std::vector<rooms::NumberedChat> read_chat(Database& database, RoomKey room) {
    std::vector<rooms::NumberedChat> chat;
    Query row =
        database.query("SELECT number, player, name, text, at_ms FROM chat WHERE room = ? ORDER BY number", room);
    while (row.next_row()) {
        const rooms::PlayerId player{row.integer(1, {1, std::numeric_limits<int>::max()})};
        chat.push_back({row.integer(0), {player, row.text(2), row.text(3), row.time(4)}});
    }
    return chat;
}

std::vector<RoomKey> expired_rooms(Database& database, const rooms::Expiry& expiry) {
    std::set<std::string_view> spared;
    for (const rooms::RoomCode& code : expiry.spared)
        spared.insert(code.text());
    const Time all_before = expiry.all_before.value_or(Time{});

    std::vector<RoomKey> expired;
    Query row = database.query(R"(
        SELECT id, code FROM rooms WHERE started = 0 AND touched_ms < ?
        UNION ALL SELECT id, code FROM rooms WHERE started = 1 AND touched_ms < ?)",
                               std::max(expiry.unstarted_before, all_before), all_before - touch_interval);
    while (expired.size() < rooms_expired_at_once && row.next_row()) {
        if (!spared.contains(row.text(1))) expired.push_back(row.integer(0));
    }
    return expired;
}

}  // namespace

std::int64_t count_rooms(Database& database) {
    return database.integer("SELECT rooms FROM totals").value_or(0);
}

std::optional<RoomKey> key_of(Database& database, const rooms::RoomCode& code) {
    return database.integer("SELECT id FROM rooms WHERE code = ?", code.text());
}

void delete_room(Database& database, RoomKey room) {
    database.execute("DELETE FROM rooms WHERE id = ?", room);
    database.note_deletion();
}

rooms::Stored<void> create_room(Database& database, const rooms::RoomCode& code, const rooms::Snapshot& snapshot,
                                Time now) {
    const int created =
        database.execute("INSERT OR IGNORE INTO rooms (code, started, touched_ms, checkpoint) VALUES (?, 0, ?, ?)",
                         code.text(), now, encode(snapshot));
    if (created == 0) return std::unexpected(StoreFault::code_taken);
    return {};
}

rooms::Stored<rooms::StoredRoom> load_room(Database& database, const rooms::RoomCode& code) {
    Query row = database.query("SELECT id, checkpoint FROM rooms WHERE code = ?", code.text());
    if (!row.next_row()) return std::unexpected(StoreFault::not_found);

    rooms::StoredRoom room{.key = row.integer(0), .snapshot = decode_snapshot(row.text(1))};
    if (!room.snapshot.in_lobby) room.game = read_game(database, room.key, room.snapshot.games_so_far);
    room.chat = read_chat(database, room.key);
    return room;
}

rooms::Stored<void> save_room(Database& database, RoomKey room, const rooms::Writes& writes, Time now) {
    const auto touched_ms = database.integer("SELECT touched_ms FROM rooms WHERE id = ?", room);
    if (!touched_ms) return std::unexpected(StoreFault::not_found);

    if (writes.deletes_room) {
        delete_room(database, room);
        return {};
    }

    database.note_room_saved(room);
    if (const auto& snapshot = writes.snapshot) {
        database.execute("UPDATE rooms SET checkpoint = ?, started = ?, touched_ms = ? WHERE id = ?", encode(*snapshot),
                         snapshot->games_so_far > 0, now, room);
    } else if (writes.moves.empty() || Time(rooms::Duration(*touched_ms)) < now - touch_interval) {
        database.execute("UPDATE rooms SET touched_ms = ? WHERE id = ?", now, room);
    }
    for (const protocol::GameSetup& setup : writes.started_games)
        insert_game(database, room, setup);
    for (const rooms::GameMove& move : writes.moves)
        insert_move(database, room, move);
    for (const int game : writes.finished_games)
        finish_game(database, room, game, now);
    for (const rooms::NumberedChat& chat : writes.chat)
        insert_chat(database, room, chat);
    return {};
}

bool expire_rooms(Database& database, const rooms::Expiry& expiry) {
    const std::vector<RoomKey> expired = expired_rooms(database, expiry);
    const std::int64_t rows_before = database.rows_changed();
    for (const RoomKey room : expired) {
        delete_room(database, room);
        if (database.rows_changed() - rows_before > rows_expired_at_once) return true;
    }
    return expired.size() == rooms_expired_at_once;
}

}  // namespace pasch::storage
