#include "storage/rooms/room_rows.hpp"

#include <limits>

#include <fmt/format.h>

#include "storage/backup/comebacks.hpp"
#include "storage/backup/room_backup.hpp"
#include "storage/db/server_rows.hpp"
#include "storage/history/league_rows.hpp"
#include "storage/history/paper_rows.hpp"
#include "storage/history/result_rows.hpp"
#include "storage/rooms/club_rows.hpp"
#include "storage/rooms/daily_rows.hpp"
#include "storage/rooms/deleted_rooms.hpp"
#include "storage/rooms/game_rows.hpp"

namespace pasch::storage {
namespace {

using rooms::RoomKey;
using rooms::StoreFault;
using rooms::Time;

void insert_chat(Database& database, RoomKey room, const rooms::NumberedChat& chat) {
    const protocol::ChatLine& line = chat.line;
    database.execute("INSERT OR IGNORE INTO chat (room, number, player, name, text, at_ms) VALUES (?, ?, ?, ?, ?, ?)",
                     room, chat.number, line.player, line.name, line.text, line.at);
    database.execute("DELETE FROM chat WHERE room = ? AND number <= ?", room, chat.number - protocol::chat_lines_kept);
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

/// Returns whether the league is outdated by that.
bool write_people(Database& database, RoomKey room, const rooms::Writes& writes) {
    bool has_merged = false;
    for (const auto& [id, person] : writes.people) {
        if (person) has_merged |= write_person(database, room, *person);
        if (!person) database.execute("DELETE FROM people WHERE room = ? AND id = ?", room, id);
    }
    return has_merged;
}

std::optional<rooms::Uptime> read_alarm(Database& database, RoomKey room) {
    const std::optional<std::int64_t> due = database.integer("SELECT due_ms FROM alarms WHERE room = ?", room);
    return due ? std::optional(rooms::Uptime(*due)) : std::nullopt;
}

void set_alarm(Database& database, RoomKey room, const rooms::AlarmSetting& setting) {
    if (setting.due) {
        database.execute("INSERT OR REPLACE INTO alarms VALUES (?, ?)", room, setting.due->count());
    } else {
        database.execute("DELETE FROM alarms WHERE room = ?", room);
    }
    store_uptime(database, setting.now);
}

}  // namespace

std::int64_t count_rooms(Database& database) {
    return database.integer("SELECT rooms FROM totals").value_or(0);
}

std::optional<RoomKey> key_of(Database& database, const rooms::RoomCode& code) {
    return database.integer("SELECT id FROM live_rooms WHERE code = ?", code.text());
}

rooms::Stored<void> create_room(Database& database, const rooms::RoomCode& code, const rooms::Checkpoint& checkpoint,
                                Time now) {
    const int created =
        database.execute("INSERT OR IGNORE INTO rooms (code, started, touched_ms, checkpoint) VALUES (?, 0, ?, ?)",
                         code.text(), now, encode_without_lists(checkpoint));
    if (created == 0) return std::unexpected(StoreFault::code_taken);
    write_lists(database, database.connection().getLastInsertRowid(), checkpoint);
    return {};
}

bool is_slow_to_load(Database& database, const rooms::RoomCode& code) {
    // Either takes about two milliseconds.
    constexpr int many_moves = 1000;
    constexpr int many_people = 50;
    constexpr const char* select = R"(
        SELECT 1 FROM live_rooms AS this WHERE code = ? AND (
            EXISTS (SELECT 1 FROM moves WHERE room = this.id AND game = (SELECT max(number) FROM games WHERE room = this.id)
                    LIMIT 1 OFFSET ?)
            OR EXISTS (SELECT 1 FROM people WHERE room = this.id LIMIT 1 OFFSET ?)))";
    return database.integer(select, code.text(), many_moves, many_people).has_value();
}

rooms::Stored<rooms::StoredRoom> load_room(Database& database, const rooms::RoomCode& code, rooms::Uptime now) {
    // While this row is open, all else is read from the same snapshot.
    Query row = database.query("SELECT id, checkpoint FROM live_rooms WHERE code = ?", code.text());
    if (!row.next_row()) return std::unexpected(StoreFault::not_found);

    rooms::StoredRoom room{.key = row.integer(0)};
    try {
        room.checkpoint = read_checkpoint(database, room.key, row.text(1));
        room.comeback = read_comeback(database, room.key);
        room.people = read_people(database, room.key, Whom::everyone);
        room.match = read_match(database, room.key, room.checkpoint, now);
        room.chat = read_chat(database, room.key);
        room.alarm = read_alarm(database, room.key);
        room.daily = read_daily(database, room.key);
    } catch (const Damage& damage) {
        throw Damage(fmt::format("Table {}: {}", room.key, damage.what()));
    }
    return room;
}

std::optional<rooms::RoomState> load_state(Database& database, const rooms::RoomCode& code) {
    std::optional<rooms::RoomState> state;
    despite_damage([&] {
        if (auto stored = load_room(database, code, {}))
            state = rooms::RoomState::restore(code, std::move(*stored), {});
    });
    return state;
}

// NOLINTNEXTLINE(misc-no-recursion): once for each restore that waited for the same save
rooms::Stored<void> save_room(Database& database, RoomKey room, const rooms::Writes& writes, Time now) {
    Time touched;
    {
        Query row = database.query("SELECT touched_ms FROM live_rooms WHERE id = ?", room);
        if (!row.next_row()) return std::unexpected(StoreFault::not_found);
        touched = row.time(0);
    }

    if (const auto& replacement = writes.replacement) {
        // A retry must not repeat a restore that was committed, since the earlier writes would no longer fit. A restore
        // always changes the checkpoint, so an equal one shows that it was.
        if (database.integer("SELECT 1 FROM rooms WHERE id = ? AND checkpoint = ?", room,
                             encode_without_lists(writes.checkpoint.value())))
            return {};
        if (const auto saved = save_room(database, room, *replacement->earlier, now); !saved) return saved;
        replace_games(database, room, *replacement->games, now);
    }
    if (writes.ends_comeback) end_comeback(database, room);

    database.note_room_saved(room);
    if (const auto& checkpoint = writes.checkpoint) {
        database.execute("UPDATE rooms SET checkpoint = ?, started = ?, touched_ms = ? WHERE id = ?",
                         encode_without_lists(*checkpoint), checkpoint->has_started(), now, room);
        write_lists(database, room, *checkpoint, writes.earlier_checkpoint);
    } else if (writes.moves.empty() || touched < now - touch_interval) {
        database.execute("UPDATE rooms SET touched_ms = ? WHERE id = ?", now, room);
    }
    for (const rooms::PaperWrite& paper : writes.paper)
        write_paper(database, room, paper);
    const bool has_merged = write_people(database, room, writes);
    for (const protocol::Daily& daily : writes.daily)
        write_daily(database, room, daily);
    if (has_merged || writes.replacement || !writes.paper.empty()) mark_league_outdated(database, room);
    for (const protocol::GameSetup& setup : writes.setups)
        write_setup(database, room, setup);
    for (const rooms::GameMove& move : writes.moves)
        insert_move(database, room, move);
    write_movers(database, room, writes.movers);
    if (writes.replacement) replay_for_movers(database, room, *writes.checkpoint);
    for (const protocol::Result& result : writes.results)
        finish_game(database, room, result, now);
    for (const rooms::NumberedChat& chat : writes.chat)
        insert_chat(database, room, chat);

    if (writes.alarm) set_alarm(database, room, *writes.alarm);
    if (writes.ending.new_code) set_code(database, room, *writes.ending.new_code);
    if (writes.ending.deletion == rooms::Deletion::undoable) delete_room(database, room, now);
    if (writes.ending.deletion == rooms::Deletion::final) erase_room(database, room);
    return {};
}

std::vector<rooms::Alarm> find_alarms(Database& database, const rooms::AlarmSearch& search) {
    // Without a slow game the uptime is not stored, so that an idle server lets its disk sleep.
    if (!database.integer("SELECT 1 FROM alarms CROSS JOIN live_rooms ON id = room LIMIT 1")) return {};
    store_uptime(database, search.now);

    constexpr const char* select = R"(
        SELECT due_ms, room, code FROM alarms CROSS JOIN live_rooms ON id = room
        WHERE due_ms >= ?1 AND (due_ms > ?1 OR room > ?2) ORDER BY due_ms, room LIMIT ?3)";
    const std::optional<rooms::Alarm>& after = search.after;
    Query row = database.query(select, after ? after->due.count() : 0, after ? after->key : 0, search.most);
    std::vector<rooms::Alarm> alarms;
    while (row.next_row()) {
        if (const auto code = rooms::RoomCode::parse(row.text(2))) {
            alarms.push_back({rooms::Uptime(row.integer(0)), row.integer(1), *code});
        }
    }
    return alarms;
}

}  // namespace pasch::storage
