#include "storage/backup/room_copy.hpp"

#include <map>

#include <SQLiteCpp/Savepoint.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "storage/history/league_rows.hpp"

namespace pasch::storage {
namespace {

using rooms::RoomKey;

void bind_column(SQLite::Statement& statement, int index, const SQLite::Column& value) {
    if (value.isInteger()) {
        statement.bind(index, value.getInt64());
    } else if (value.isFloat()) {
        statement.bind(index, value.getDouble());
    } else if (value.isNull()) {
        statement.bind(index);
    } else {
        statement.bind(index, value.getString());
    }
}

/// The names that a query's first column gives.
std::vector<std::string> names_from(SQLite::Database& database, const std::string& select) {
    std::vector<std::string> names;
    for (SQLite::Statement row(database, select); row.executeStep();)
        names.push_back(row.getColumn(0).getString());
    return names;
}

/// The target says which columns there are, so that no name from a foreign file becomes SQL.
std::vector<std::string> shared_columns(SQLite::Database& source, Database& target, const std::string& table) {
    const std::string select = fmt::format("SELECT name FROM pragma_table_info('{}')", table);
    const std::vector<std::string> theirs = names_from(source, select);
    std::vector<std::string> columns = names_from(target.connection(), select);
    std::erase_if(columns,
                  [&](const std::string& name) { return name == "room" || std::ranges::count(theirs, name) == 0; });
    return columns;
}

/// Reads the table and its index from both ends, so that one damaged page hides no room.
std::map<RoomKey, std::string> rooms_in(SQLite::Database& source) {
    std::map<RoomKey, std::string> codes;
    for (const char* const order : {"code", "code DESC", "id", "id DESC"}) {
        despite_damage([&] {
            SQLite::Statement row(source, fmt::format("SELECT id, code FROM rooms ORDER BY {}", order));
            while (row.executeStep())
                codes[row.getColumn(0).getInt64()] = row.getColumn(1).getString();
        });
    }
    return codes;
}

void copy_deletion(SQLite::Database& source, RoomKey from, Database& target, RoomKey to) {
    if (std::ranges::count(shared_columns(source, target, "rooms"), "deleted_ms") == 0) return;
    const SQLite::Column deleted = source.execAndGet(fmt::format("SELECT deleted_ms FROM rooms WHERE id = {}", from));
    if (!deleted.isNull()) target.execute("UPDATE rooms SET deleted_ms = ? WHERE id = ?", deleted.getInt64(), to);
}

void copy_server_row(SQLite::Database& source, Database& target) {
    if (!source.tableExists("server")) return;
    SQLite::Statement row(source, "SELECT uptime_ms, push_secret FROM server WHERE push_secret IS NOT NULL");
    if (!row.executeStep()) return;
    target.execute("UPDATE server SET uptime_ms = ?, push_secret = ?", row.getColumn(0).getInt64(),
                   row.getColumn(1).getString());
}

}  // namespace

void copy_rows(SQLite::Database& source, RoomKey from, Database& target, RoomKey to, const std::string& table) {
    const std::vector<std::string> columns = shared_columns(source, target, table);
    if (columns.empty()) return;
    const std::vector<char> places(columns.size(), '?');
    SQLite::Statement row(source,
                          fmt::format("SELECT {} FROM {} WHERE room = {}", fmt::join(columns, ","), table, from));
    SQLite::Statement insert(target.connection(),
                             fmt::format("INSERT OR IGNORE INTO {} (room, {}) VALUES ({}, {})", table,
                                         fmt::join(columns, ","), to, fmt::join(places, ",")));
    while (row.executeStep()) {
        for (int column = 0; column < row.getColumnCount(); ++column)
            bind_column(insert, column + 1, row.getColumn(column));
        insert.exec();
        insert.reset();
    }
}

CopiedRoom copy_room(SQLite::Database& source, RoomKey room, Database& target, RoomKey key) {
    SQLite::Statement row(source,
                          fmt::format("SELECT code, started, touched_ms, checkpoint FROM rooms WHERE id = {}", room));
    row.executeStep();
    SQLite::Statement insert(
        target.connection(),
        "INSERT INTO rooms (code, started, touched_ms, checkpoint, id) VALUES (?, ?, ?, ?, nullif(?, 0))");
    insert.bind(5, key);
    for (int column = 0; column < row.getColumnCount(); ++column)
        bind_column(insert, column + 1, row.getColumn(column));
    insert.exec();

    CopiedRoom copied{target.connection().getLastInsertRowid()};
    constexpr const char* tables_of_rooms = R"(
        SELECT each.name FROM sqlite_schema AS each, pragma_table_info(each.name) AS info
        WHERE each.type = 'table' AND info.name = 'room' AND each.name NOT IN ('league_seasons', 'league_entries'))";
    for (const std::string& table : names_from(target.connection(), tables_of_rooms)) {
        const auto copy = [&] { copy_rows(source, room, target, copied.key, table); };
        if (table == "games" || table == "moves" || table == "paper_games") {
            copy();
        } else if (!despite_damage(copy)) {
            copied.is_whole = false;
        }
    }
    rebuild_league(target, copied.key);
    return copied;
}

Losses copy_sound_rooms(SQLite::Database& source, Database& target) {
    Losses losses;
    target.in_transaction([&] {
        despite_damage([&] { copy_server_row(source, target); });
        for (const auto& [room, stored_code] : rooms_in(source)) {
            const auto parsed = rooms::RoomCode::parse(stored_code);
            const std::string code = parsed ? parsed->text() : "?";
            const bool is_copied = despite_damage([&] {
                SQLite::Savepoint unless_damaged(target.connection(), "room");
                const CopiedRoom copied = copy_room(source, room, target, room);
                copy_deletion(source, room, target, copied.key);
                if (!copied.is_whole) losses.incomplete.push_back(code);
                unless_damaged.release();
            });
            if (!is_copied) losses.left_out.push_back(code);
        }
    });
    return losses;
}

}  // namespace pasch::storage
