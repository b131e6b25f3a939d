#include "storage/maintenance.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "rooms/commands/door.hpp"
#include "rooms/state/room_state.hpp"
#include "storage/data_folder.hpp"
#include "storage/database_copy.hpp"
#include "storage/deleted_rooms.hpp"
#include "storage/room_rows.hpp"
#include "storage/schema.hpp"
#include "storage/snapshot_json.hpp"

namespace pasch::storage {
namespace {

namespace fs = std::filesystem;

template <typename... Values>
[[noreturn]] void fail(fmt::format_string<Values...> message, Values&&... values) {
    throw std::runtime_error(fmt::format(message, std::forward<Values>(values)...));
}

fs::path existing_database(const fs::path& folder) {
    fs::path file = database_in(fs::absolute(folder));
    if (!fs::exists(file)) fail("There is no database at {}. Name the server's folder with --data-dir.", file.string());
    return file;
}

/// Neither makes nor migrates, so that it is safe beside a server of another release.
SQLite::Database open_to_read(const fs::path& file) {
    if (check_format(file) == 0) fail("{} is empty, and no Pasch database.", file.string());
    return {file.string(), SQLite::OPEN_READONLY, Database::busy_timeout_ms};
}

Contents contents_of(SQLite::Database& database) {
    return {database.execAndGet("SELECT count(*) FROM rooms").getInt64(),
            database.execAndGet("SELECT count(*) FROM games").getInt64()};
}

void check_integrity(SQLite::Database& database, const fs::path& file) {
    std::string verdict;
    try {
        verdict = database.execAndGet("PRAGMA integrity_check(1)").getString();
    } catch (const SQLite::Exception& error) {
        verdict = error.what();
    }
    if (verdict != "ok") fail("{} is damaged, so nothing was restored: {}", file.string(), verdict);
}

std::vector<std::string> damaged_rooms_in(const fs::path& file) {
    Database database(file);
    std::vector<std::string> damaged;
    for (Query row = database.query("SELECT code FROM live_rooms"); row.next_row();) {
        const auto code = rooms::RoomCode::parse(row.text(0));
        if (!code) continue;
        try {
            auto stored = load_room(database, *code);
            if (!stored || !rooms::RoomState::restore(*code, std::move(*stored), {})) damaged.push_back(code->text());
        } catch (const Damage&) {
            damaged.push_back(code->text());
        }
    }
    return damaged;
}

/// A database that cannot be read may hold something too.
bool may_hold_rooms(const fs::path& file) {
    try {
        SQLite::Database database = open_to_read(file);
        return contents_of(database).rooms > 0;
    } catch (const std::runtime_error&) {
        return true;
    }
}

/// The log goes with the database, since it may hold the latest moves.
fs::path set_aside(const fs::path& file) {
    const std::string stem = fmt::format("{}.before-{:%Y%m%d-%H%M%S}", file.string(), fmt::gmtime(std::time(nullptr)));
    std::string aside = stem;
    for (int attempt = 2; fs::exists(aside); ++attempt)
        aside = fmt::format("{}-{}", stem, attempt);
    for (const char* const suffix : {"", "-wal", "-shm"}) {
        if (fs::exists(file.string() + suffix)) fs::rename(file.string() + suffix, aside + suffix);
    }
    return aside;
}

std::optional<std::vector<std::string>> names_in(const std::string& snapshot) {
    try {
        std::vector<std::string> names;
        for (const rooms::Occupant& occupant : decode_snapshot(snapshot).occupants)
            names.push_back(occupant.name);
        return names;
    } catch (const Damage&) {
        return std::nullopt;
    }
}

/// Runs `work` for one room, deleted or not, in a transaction.
void change_room(const fs::path& folder, const rooms::RoomCode& code,
                 const std::function<void(Database&, rooms::RoomKey)>& work) {
    const fs::path file = existing_database(folder);
    // Opening it migrates it, which must not happen under a running server of an earlier release.
    std::optional<DataFolder> locked;
    if (check_format(file) < latest_format()) locked.emplace(folder);

    Database database(file);
    database.in_transaction([&] {
        const std::optional<rooms::RoomKey> room = database.integer("SELECT id FROM rooms WHERE code = ?", code.text());
        if (!room) fail("There is no room {}.", code.text());
        work(database, *room);
    });
    // Long enough to get in between a busy server's commits, and short, because its commits then wait.
    database.wipe_log_if_due(std::chrono::milliseconds(250));
}

rooms::Snapshot snapshot_of(Database& database, rooms::RoomKey room) {
    Query row = database.query("SELECT checkpoint FROM rooms WHERE id = ?", room);
    row.next_row();
    return decode_snapshot(row.text(0));
}

}  // namespace

Contents back_up(const fs::path& folder, const fs::path& file, bool may_overwrite) {
    const fs::path original = existing_database(folder);
    if (fs::is_directory(file)) fail("{} is a folder. Name a file for the backup.", file.string());
    if (fs::weakly_canonical(fs::absolute(file)).string().starts_with(fs::canonical(original).string() + "-") ||
        (fs::exists(file) && fs::equivalent(file, original))) {
        fail("{} belongs to the database itself. Name another file.", file.string());
    }
    if (fs::exists(file) && !may_overwrite) fail("{} exists. Name another file, or add --force.", file.string());

    SQLite::Database source = open_to_read(original);
    const DatabaseCopy copy(fs::absolute(file));
    copy.copy_from(source);
    SQLite::Database copied = open_to_read(copy.path());
    Contents contents = contents_of(copied);
    copy.write_out_gently();
    copy.put_in_place();
    return contents;
}

Restored restore(const fs::path& file, const fs::path& folder, bool may_replace) {
    if (!fs::is_regular_file(file)) fail("There is no file {}.", file.string());
    SQLite::Database source = open_to_read(fs::absolute(file));
    check_integrity(source, file);

    const DataFolder locked(folder);
    const fs::path database = database_in(locked.path());
    const bool would_replace = fs::exists(database) && may_hold_rooms(database);
    if (would_replace && !may_replace) {
        fail("{} holds data already. Add --force to set that aside, or restore into another folder.",
             database.string());
    }

    Restored restored{contents_of(source), std::nullopt};
    const DatabaseCopy copy(database);
    copy.copy_from(source);
    restored.contents.damaged_rooms = damaged_rooms_in(copy.path());
    if (would_replace) restored.set_aside = set_aside(database);
    for (const char* const stale : {"-wal", "-shm"})
        fs::remove(database.string() + stale);
    copy.put_in_place();
    return restored;
}

void list_rooms(const fs::path& folder, const std::function<void(const RoomSummary&)>& take) {
    const fs::path file = existing_database(folder);
    const SQLite::Database database = open_to_read(file);
    SQLite::Statement statement(database, fmt::format(R"(
        SELECT code, touched_ms, (SELECT count(*) FROM games WHERE room = id), checkpoint, {} IS NOT NULL
        FROM rooms ORDER BY touched_ms DESC)",
                                                      check_format(file) == 1 ? "NULL" : "deleted_ms"));
    for (Query row(statement); row.next_row();) {
        take({row.text(0), row.time(1), row.integer(2), names_in(statement.getColumn(3).getString()), row.flag(4)});
    }
}

void erase_room(const fs::path& folder, const rooms::RoomCode& code) {
    change_room(folder, code, [](Database& database, rooms::RoomKey room) { erase_room(database, room); });
}

void restore_room(const fs::path& folder, const rooms::RoomCode& code, rooms::Time now) {
    change_room(folder, code, [&](Database& database, rooms::RoomKey room) {
        if (key_of(database, code)) fail("Room {} is not deleted.", code.text());
        restore_room(database, room, now);
    });
}

void appoint_owner(const fs::path& folder, const rooms::RoomCode& code, const std::string& name_or_knock) {
    change_room(folder, code, [&](Database& database, rooms::RoomKey room) {
        rooms::Snapshot snapshot = snapshot_of(database, room);
        if (rooms::appoint_owner(snapshot, name_or_knock) == rooms::PlayerId::nobody) {
            fail("In room {}, no person is called {}, and nobody knocks with that number.", code.text(), name_or_knock);
        }
        database.execute("UPDATE rooms SET checkpoint = ?, operator_edits = operator_edits + 1 WHERE id = ?",
                         encode(snapshot), room);
    });
}

}  // namespace pasch::storage
