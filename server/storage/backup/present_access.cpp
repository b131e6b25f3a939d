#include "storage/backup/present_access.hpp"

#include <SQLiteCpp/Savepoint.h>
#include <fmt/format.h>

#include "rooms/orders.hpp"
#include "storage/backup/comebacks.hpp"
#include "storage/backup/room_copy.hpp"
#include "storage/db/schema.hpp"
#include "storage/history/league_rows.hpp"
#include "storage/rooms/club_rows.hpp"
#include "storage/rooms/room_codes.hpp"

namespace pasch::storage {
namespace {

using rooms::RoomKey;

/// All that decides who gets into a room.
struct Rights {
    RoomKey key = 0;
    rooms::RoomCode code;
    Codes codes{};
    std::optional<rooms::Time> deleted_at{};
    ClubAndLobby whole{};
};

/// Nothing if the room is not there, cannot be read, or has its people from an older backup itself.
std::optional<Rights> read_access(SQLite::Database& replaced, const Codes& codes, rooms::Time made_at) {
    std::optional<Rights> access;
    despite_damage([&] {
        const std::optional<RoomKey> room = room_with_any_of(replaced, codes);
        if (!room || has_older_access(replaced, *room, made_at)) return;
        const char* const deleted = replaced.tableExists("old_codes") ? "deleted_ms" : "NULL";
        SQLite::Statement statement(
            replaced, fmt::format("SELECT code, checkpoint, {} FROM rooms WHERE id = {}", deleted, *room));
        Query row(statement);
        const auto code = row.next_row() ? rooms::RoomCode::parse(row.text(0)) : std::nullopt;
        if (!code) return;
        access =
            Rights{*room, *code, codes_of(replaced, *room), row.is_null(2) ? std::nullopt : std::optional(row.time(2)),
                   read_club(replaced, *room, row.text(1), Whom::everyone)};
    });
    return access;
}

/// So that nobody gets a second try. Days that only the backup has stay too.
void keep_daily_games(Database& restored, RoomKey room, SQLite::Database& replaced, RoomKey present) {
    if (!replaced.tableExists("daily_days")) return;
    SQLite::Savepoint unless_damaged(restored.connection(), "daily");
    SQLite::Statement day(replaced, fmt::format("SELECT day FROM daily_days WHERE room = {}", present));
    while (day.executeStep()) {
        restored.execute("DELETE FROM daily_days WHERE room = ? AND day = ?", room, day.getColumn(0).getInt64());
        restored.execute("DELETE FROM daily_games WHERE room = ? AND day = ?", room, day.getColumn(0).getInt64());
    }
    for (const char* const table : {"daily_days", "daily_games"})
        copy_rows(replaced, present, restored, room, table);
    unless_damaged.release();
}

void give_access(Database& restored, RoomKey room, SQLite::Database& replaced, Rights access, rooms::Time made_at) {
    const ClubAndLobby earlier = read_club(restored, room, Whom::everyone);
    ClubAndLobby& whole = access.whole;
    adopt_games(whole.club, whole.lobby, earlier.club, earlier.lobby);
    whole.match = earlier.match;
    restored.execute("DELETE FROM people WHERE room = ?", room);
    write_club(restored, room, whole);
    rebuild_league(restored, room);
    restored.execute("DELETE FROM chat WHERE room = ?", room);
    despite_damage([&] { copy_rows(replaced, access.key, restored, room, "chat"); });
    if (!despite_damage([&] { keep_daily_games(restored, room, replaced, access.key); }))
        restored.execute("UPDATE daily_days SET is_called_off = 1 WHERE room = ?", room);

    set_code(restored, room, access.code, access.codes);
    restored.execute("UPDATE rooms SET deleted_ms = nullif(?, 0) WHERE id = ?",
                     access.deleted_at.value_or(rooms::Time{}), room);
    note_comeback(restored, room, {made_at, /*has_own_access=*/true});
}

/// The server's log and the files in `discarded` name rooms by their keys, also rooms that the backup lacks. No new
/// room may get one of those keys.
void skip_used_keys(Database& restored, SQLite::Database& replaced) {
    const std::int64_t last = replaced.execAndGet("SELECT ifnull(max(seq), 0) FROM sqlite_sequence").getInt64();
    restored.execute("UPDATE sqlite_sequence SET seq = max(seq, ?)", last);
}

std::optional<SQLite::Database> open_if_readable(const std::filesystem::path& file) {
    try {
        return open_to_read(file);
    } catch (const std::runtime_error&) {
        return std::nullopt;
    }
}

}  // namespace

std::vector<std::string> keep_present_access(Database& restored, const std::filesystem::path& replaced,
                                             rooms::Time made_at) {
    std::optional<SQLite::Database> present = open_if_readable(replaced);
    if (present) despite_damage([&] { skip_used_keys(restored, *present); });
    std::vector<std::pair<RoomKey, std::string>> all;
    for (Query row = restored.query("SELECT id, code FROM rooms"); row.next_row();)
        all.emplace_back(row.integer(0), row.text(1));

    std::vector<std::string> without;
    for (const auto& [room, code] : all) {
        auto access = present ? read_access(*present, codes_of(restored.connection(), room), made_at) : std::nullopt;
        const bool is_kept = access && despite_damage([&] {
                                 SQLite::Savepoint unless_damaged(restored.connection(), "access");
                                 give_access(restored, room, *present, std::move(*access), made_at);
                                 unless_damaged.release();
                             });
        if (const auto parsed = rooms::RoomCode::parse(code); !is_kept)
            without.push_back(parsed ? parsed->text() : "?");
    }
    return without;
}

}  // namespace pasch::storage
