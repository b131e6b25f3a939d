#include "storage/schema.hpp"

#include <array>
#include <stdexcept>

#include <SQLiteCpp/Transaction.h>
#include <fmt/format.h>

namespace pasch::storage {
namespace {

constexpr int application_id = 0x50415343;  // "PASC"

constexpr const char* format_1 = R"(
    CREATE TABLE rooms (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        code TEXT NOT NULL UNIQUE,
        started INTEGER NOT NULL,  -- whether a game ever started
        touched_ms INTEGER NOT NULL,
        checkpoint TEXT NOT NULL   -- JSON
    );
    CREATE INDEX rooms_by_age ON rooms (started, touched_ms);

    CREATE TABLE games (
        room INTEGER NOT NULL,
        number INTEGER NOT NULL,
        ended_ms INTEGER,
        ended_early INTEGER,
        setup TEXT NOT NULL,  -- JSON
        PRIMARY KEY (room, number)
    );

    CREATE TABLE moves (
        room INTEGER NOT NULL,
        game INTEGER NOT NULL,
        step INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        actor INTEGER NOT NULL,  -- player, clock, host, bot
        kind INTEGER NOT NULL,   -- thrown, scored, gifted, taken back, left, ended
        dice INTEGER,            -- a digit for each position
        held INTEGER,            -- a bit for each position
        bonus INTEGER,
        nonce TEXT,
        field INTEGER,           -- in sheet order
        sheet_column INTEGER,
        points INTEGER,
        is_double INTEGER,
        awaits_gift INTEGER,
        gift TEXT,               -- a seat for each throw, parted by spaces
        PRIMARY KEY (room, game, step)
    ) WITHOUT ROWID;

    CREATE TABLE chat (
        room INTEGER NOT NULL,
        number INTEGER NOT NULL,
        player INTEGER NOT NULL,
        name TEXT NOT NULL,
        text TEXT NOT NULL,
        at_ms INTEGER NOT NULL,
        PRIMARY KEY (room, number)
    ) WITHOUT ROWID;

    -- The next two follow from the finished games. `bot` is 0 for a person, then easy, medium, expert.
    CREATE TABLE placings (
        room INTEGER NOT NULL,
        game INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        player INTEGER NOT NULL,
        name TEXT NOT NULL,
        bot INTEGER NOT NULL,
        total INTEGER NOT NULL,
        won INTEGER NOT NULL,
        has_left INTEGER NOT NULL,
        PRIMARY KEY (room, game, seat)
    ) WITHOUT ROWID;

    CREATE TABLE league (
        room INTEGER NOT NULL,
        name_key TEXT NOT NULL,
        bot INTEGER NOT NULL,
        name TEXT NOT NULL,
        games INTEGER NOT NULL,
        wins INTEGER NOT NULL,
        shared_wins INTEGER NOT NULL,
        columns INTEGER NOT NULL,
        points INTEGER NOT NULL,
        best_column INTEGER NOT NULL,
        doubles INTEGER NOT NULL,
        throws_given INTEGER NOT NULL,
        throws_received INTEGER NOT NULL,
        PRIMARY KEY (room, name_key, bot)
    ) WITHOUT ROWID;

    -- Counting the rooms would take longer the more there are.
    CREATE TABLE totals (rooms INTEGER NOT NULL);
    INSERT INTO totals VALUES (0);

    CREATE TRIGGER room_created AFTER INSERT ON rooms BEGIN
        UPDATE totals SET rooms = rooms + 1;
    END;
    CREATE TRIGGER room_deleted AFTER DELETE ON rooms BEGIN
        UPDATE totals SET rooms = rooms - 1;
        DELETE FROM games WHERE room = old.id;
        DELETE FROM moves WHERE room = old.id;
        DELETE FROM chat WHERE room = old.id;
        DELETE FROM placings WHERE room = old.id;
        DELETE FROM league WHERE room = old.id;
    END;
)";

/// Each leads from one format to the next. One that has been released never changes.
constexpr std::array migrations{format_1};

int integer_from(const SQLite::Database& database, const char* query) {
    SQLite::Statement statement(database, query);
    statement.executeStep();
    return statement.getColumn(0).getInt();
}

}  // namespace

int latest_format() {
    return static_cast<int>(migrations.size());
}

int check_format(const std::filesystem::path& file) {
    int format = 0;
    bool is_ours = false;
    try {
        const SQLite::Database database(file.string(), SQLite::OPEN_READONLY);
        format = integer_from(database, "PRAGMA user_version");
        const bool is_empty = format == 0 && integer_from(database, "SELECT count(*) FROM sqlite_schema") == 0;
        is_ours = is_empty || (format > 0 && integer_from(database, "PRAGMA application_id") == application_id);
    } catch (const SQLite::Exception& error) {
        throw std::runtime_error(
            fmt::format("Cannot read the database {}: {}. It is left as it is.", file.string(), error.what()));
    }
    if (format > latest_format()) {
        throw std::runtime_error(fmt::format(
            "The database {} has format version {}, which is newer than this program's ({}). It is left as it is; "
            "run a newer release of Pasch.",
            file.string(), format, latest_format()));
    }
    if (!is_ours)
        throw std::runtime_error(fmt::format("{} is not a Pasch database. It is left as it is.", file.string()));
    return format;
}

void migrate(SQLite::Database& database) {
    const int format = integer_from(database, "PRAGMA user_version");
    if (format == latest_format()) return;
    SQLite::Transaction transaction(database);
    for (int next = format; next < latest_format(); ++next)
        database.exec(migrations.at(next));
    database.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id, latest_format()));
    transaction.commit();
}

}  // namespace pasch::storage
