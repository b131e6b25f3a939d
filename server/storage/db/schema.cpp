#include "storage/db/schema.hpp"

#include <array>
#include <stdexcept>

#include <SQLiteCpp/Transaction.h>
#include <fmt/format.h>

#include "storage/db/data_folder.hpp"
#include "storage/db/database.hpp"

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

constexpr const char* format_2 = R"(
    ALTER TABLE rooms ADD COLUMN deleted_ms INTEGER;  -- while it can still be brought back
    ALTER TABLE rooms ADD COLUMN operator_edits INTEGER NOT NULL DEFAULT 0;
    DROP INDEX rooms_by_age;
    CREATE INDEX rooms_by_age ON rooms (started, touched_ms) WHERE deleted_ms IS NULL;
    CREATE INDEX deleted_rooms ON rooms (deleted_ms) WHERE deleted_ms IS NOT NULL;
    CREATE VIEW live_rooms AS SELECT * FROM rooms WHERE deleted_ms IS NULL;

    CREATE TABLE old_codes (code TEXT PRIMARY KEY, room INTEGER NOT NULL);
    CREATE INDEX old_codes_by_room ON old_codes (room);

    -- Null until the game is entered in the standings. For earlier games, the server does that when it starts.
    ALTER TABLE games ADD COLUMN friendly INTEGER;
    CREATE INDEX games_to_enter ON games (room, number) WHERE ended_ms IS NOT NULL AND friendly IS NULL;

    ALTER TABLE placings ADD COLUMN stand_in INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE placings ADD COLUMN hints INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE placings ADD COLUMN rating REAL;  -- these three are null unless the game counted
    ALTER TABLE placings ADD COLUMN rating_change REAL;
    ALTER TABLE placings ADD COLUMN best INTEGER;  -- none, personal, club

    -- The standings. A `person` is `bot`, a colon and the name's key. A `season` is a year, or 0 for all time.
    CREATE TABLE standings (
        room INTEGER NOT NULL,
        person TEXT NOT NULL,
        season INTEGER NOT NULL,
        name TEXT NOT NULL,
        bot INTEGER NOT NULL,
        gain REAL NOT NULL,  -- the rating, less the one that everybody starts with
        games INTEGER NOT NULL,
        wins INTEGER NOT NULL,
        doubles INTEGER NOT NULL,
        throws_given INTEGER NOT NULL,
        throws_received INTEGER NOT NULL,
        PRIMARY KEY (room, person, season)
    ) WITHOUT ROWID;

    CREATE TABLE duels (
        room INTEGER NOT NULL,
        person TEXT NOT NULL,
        season INTEGER NOT NULL,
        other TEXT NOT NULL,
        ahead INTEGER NOT NULL,
        behind INTEGER NOT NULL,
        level INTEGER NOT NULL,
        PRIMARY KEY (room, person, season, other)
    ) WITHOUT ROWID;

    CREATE TABLE rule_sets (
        room INTEGER NOT NULL,
        season INTEGER NOT NULL,
        id INTEGER NOT NULL,  -- the number of the first game with these rules
        last_game INTEGER NOT NULL,
        rules TEXT NOT NULL,  -- JSON
        PRIMARY KEY (room, season, id)
    ) WITHOUT ROWID;
    CREATE INDEX rule_sets_by_use ON rule_sets (room, season, last_game);

    CREATE TABLE score_sums (
        room INTEGER NOT NULL,
        person TEXT NOT NULL,
        season INTEGER NOT NULL,
        rule_set INTEGER NOT NULL,
        columns INTEGER NOT NULL,
        points INTEGER NOT NULL,
        best_column INTEGER NOT NULL,
        PRIMARY KEY (room, person, season, rule_set)
    ) WITHOUT ROWID;

    CREATE TABLE scores (
        room INTEGER NOT NULL,
        person TEXT NOT NULL,
        season INTEGER NOT NULL,
        rule_set INTEGER NOT NULL,
        game INTEGER NOT NULL,
        mean_column REAL NOT NULL,
        PRIMARY KEY (room, person, season, rule_set, game)
    ) WITHOUT ROWID;

    -- `totals` counts the rooms that are not deleted.
    CREATE TRIGGER room_set_aside AFTER UPDATE OF deleted_ms ON rooms BEGIN
        UPDATE totals SET rooms = rooms + (new.deleted_ms IS NULL) - (old.deleted_ms IS NULL);
    END;
    DROP TRIGGER room_deleted;
    CREATE TRIGGER room_erased AFTER DELETE ON rooms BEGIN
        UPDATE totals SET rooms = rooms - (old.deleted_ms IS NULL);
        DELETE FROM games WHERE room = old.id;
        DELETE FROM moves WHERE room = old.id;
        DELETE FROM chat WHERE room = old.id;
        DELETE FROM placings WHERE room = old.id;
        DELETE FROM league WHERE room = old.id;
        DELETE FROM old_codes WHERE room = old.id;
        DELETE FROM standings WHERE room = old.id;
        DELETE FROM duels WHERE room = old.id;
        DELETE FROM rule_sets WHERE room = old.id;
        DELETE FROM score_sums WHERE room = old.id;
        DELETE FROM scores WHERE room = old.id;
    END;
)";

constexpr const char* format_3 = R"(
    -- Where all throw together, steps are not answered in their order. Earlier moves have no position, and come first.
    -- A seventh `kind` closes a round. Its `gift` has, for each giver, their seat, a colon, the recipients and a comma.
    ALTER TABLE moves ADD COLUMN position INTEGER;
    ALTER TABLE moves ADD COLUMN extra INTEGER;  -- for another five alike; null counts as 0

    ALTER TABLE placings ADD COLUMN handicap_throws INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE placings ADD COLUMN handicap_points INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE placings ADD COLUMN handicap_hints INTEGER NOT NULL DEFAULT 0;

    -- The latest date that the server noted, and the last at which the calendar had jumped.
    CREATE TABLE calendar (seen_ms INTEGER, jumped_ms INTEGER NOT NULL);
    INSERT INTO calendar SELECT max(touched_ms), 0 FROM rooms;
)";

constexpr const char* format_4 = R"(
    -- When the rooms of slow games have to be loaded, by `server.uptime_ms`.
    CREATE TABLE alarms (room INTEGER PRIMARY KEY, due_ms INTEGER NOT NULL);
    CREATE INDEX alarms_by_time ON alarms (due_ms);
    CREATE TRIGGER alarm_erased AFTER DELETE ON rooms BEGIN
        DELETE FROM alarms WHERE room = old.id;
    END;

    -- How long servers have run on this database, and in hex the private key that signs its pushes.
    CREATE TABLE server (uptime_ms INTEGER NOT NULL, push_secret TEXT);
    INSERT INTO server VALUES (0, NULL);

    -- What the person's own mistakes cost; null until the game is reviewed. A `bot` of 4 is the champion.
    ALTER TABLE placings ADD COLUMN cost REAL;
)";

constexpr const char* format_5 = R"(
    -- Everyone who has a seat or has played. `counts_as` is the person into whom they were merged.
    CREATE TABLE people (
        room INTEGER NOT NULL,
        id INTEGER NOT NULL,
        name TEXT NOT NULL,
        counts_as INTEGER,
        details TEXT,  -- JSON; null for someone who has gone
        PRIMARY KEY (room, id)
    ) WITHOUT ROWID;
    CREATE INDEX merged_people ON people (room, counts_as) WHERE counts_as IS NOT NULL;

    -- The server brings these to the present format when it starts, and after it has copied one from a backup.
    CREATE INDEX earlier_rooms ON rooms (id) WHERE substr(checkpoint, 1, 7) != '{"club"';

    -- A result now has all that the league needs. `upgrade_results` fills this in for earlier games.
    ALTER TABLE placings ADD COLUMN attendance INTEGER NOT NULL DEFAULT 2;  -- stayed, resigned, excused
    ALTER TABLE placings ADD COLUMN columns INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE placings ADD COLUMN points INTEGER NOT NULL DEFAULT 0;  -- without factors or a handicap
    ALTER TABLE placings ADD COLUMN best_column INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE placings ADD COLUMN doubles INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE placings ADD COLUMN throws_given INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE placings ADD COLUMN throws_received INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX placings_by_player ON placings (room, player, game);
    DROP INDEX games_to_enter;
    CREATE INDEX games_by_date ON games (room, ended_ms, number) WHERE ended_ms IS NOT NULL;

    -- The next two follow from the results and the merges. A `season` is a year, or 0 for all time.
    CREATE TABLE league_seasons (
        room INTEGER NOT NULL,
        season INTEGER NOT NULL,
        rule_sets TEXT NOT NULL,  -- JSON
        PRIMARY KEY (room, season)
    );

    CREATE TABLE league_entries (
        room INTEGER NOT NULL,
        season INTEGER NOT NULL,
        person INTEGER NOT NULL,  -- 0 for a bot
        bot INTEGER NOT NULL,
        name TEXT NOT NULL,       -- in the latest game
        rating REAL NOT NULL,
        figures TEXT NOT NULL,    -- JSON
        PRIMARY KEY (room, season, person, bot)
    );
    CREATE INDEX league_entries_by_rating ON league_entries (room, season, rating);

    -- By how many seconds the server's time zone was ahead of UTC at New Year, when the seasons were made.
    ALTER TABLE server ADD COLUMN new_year_offset INTEGER;

    -- Rooms that have come back from a deletion, or from a backup of that date, and have not been loaded since.
    CREATE TABLE comebacks (room INTEGER PRIMARY KEY, backup_ms INTEGER, has_own_access INTEGER NOT NULL);
    INSERT INTO comebacks SELECT room, NULL, 1 FROM alarms WHERE due_ms = 0;
    ALTER TABLE server ADD COLUMN copied_ms INTEGER;  -- set in a backup: when it was made
    ALTER TABLE rooms DROP COLUMN operator_edits;

    -- Only `standings` and `scores` tell who was renamed or merged. They stay, so that a room can be copied in from an
    -- earlier backup, and `upgrade_results` takes each room's rows out.
    DROP TRIGGER room_erased;
    DROP TABLE league;
    DROP TABLE duels;
    DROP TABLE rule_sets;
    DROP TABLE score_sums;
    CREATE TRIGGER room_erased AFTER DELETE ON rooms BEGIN
        UPDATE totals SET rooms = rooms - (old.deleted_ms IS NULL);
        DELETE FROM people WHERE room = old.id;
        DELETE FROM comebacks WHERE room = old.id;
        DELETE FROM games WHERE room = old.id;
        DELETE FROM moves WHERE room = old.id;
        DELETE FROM chat WHERE room = old.id;
        DELETE FROM placings WHERE room = old.id;
        DELETE FROM old_codes WHERE room = old.id;
        DELETE FROM league_seasons WHERE room = old.id;
        DELETE FROM league_entries WHERE room = old.id;
        DELETE FROM standings WHERE room = old.id;
        DELETE FROM scores WHERE room = old.id;
    END;
)";

constexpr const char* format_6 = R"(
    -- The two lists of a checkpoint that grow with the room: the lobby's places, and the match's seats.
    CREATE TABLE places (
        room INTEGER NOT NULL,
        position INTEGER NOT NULL,
        details TEXT NOT NULL,  -- JSON
        PRIMARY KEY (room, position)
    ) WITHOUT ROWID;

    CREATE TABLE seats (
        room INTEGER NOT NULL,
        position INTEGER NOT NULL,
        details TEXT NOT NULL,  -- JSON
        PRIMARY KEY (room, position)
    ) WITHOUT ROWID;

    -- Whose each token is, and what it may do. This follows from `people.details`.
    CREATE TABLE devices (
        room INTEGER NOT NULL,
        person INTEGER NOT NULL,
        device INTEGER NOT NULL,
        token_hash TEXT NOT NULL,  -- in hex
        role INTEGER NOT NULL,     -- the person's: gone, visitor, member, owner
        is_confirmed INTEGER NOT NULL,
        PRIMARY KEY (room, person, device)
    ) WITHOUT ROWID;
    CREATE INDEX devices_by_token ON devices (token_hash, room);
    CREATE INDEX keys_of_owners ON devices (room) WHERE role = 3 AND is_confirmed;

    -- The people who have a move to make. This follows from the moves of the running game.
    CREATE TABLE movers (room INTEGER NOT NULL, person INTEGER NOT NULL, PRIMARY KEY (room, person)) WITHOUT ROWID;

    -- Rooms whose league has yet to follow a change of their past, and how many such changes there were.
    CREATE TABLE outdated_leagues (room INTEGER PRIMARY KEY, changes INTEGER NOT NULL);

    CREATE TRIGGER person_forgotten AFTER DELETE ON people BEGIN
        DELETE FROM devices WHERE room = old.room AND person = old.id;
    END;
    CREATE TRIGGER lists_erased AFTER DELETE ON rooms BEGIN
        DELETE FROM places WHERE room = old.id;
        DELETE FROM seats WHERE room = old.id;
        DELETE FROM devices WHERE room = old.id;
        DELETE FROM movers WHERE room = old.id;
        DELETE FROM outdated_leagues WHERE room = old.id;
    END;

    -- `upgrade_rooms` fills the new tables for these.
    DROP INDEX earlier_rooms;
    CREATE INDEX earlier_rooms ON rooms (id) WHERE substr(checkpoint, 1, 8) != '{"lobby"';
)";

constexpr const char* format_7 = R"(
    -- For an entry with own dice, and for an eighth `kind` that corrects one: the bonus throws that it has spent.
    -- A ninth `kind` deals a latecomer in.
    ALTER TABLE moves ADD COLUMN written INTEGER;
    ALTER TABLE moves ADD COLUMN earlier_field INTEGER;  -- these four are a correction's
    ALTER TABLE moves ADD COLUMN earlier_points INTEGER;
    ALTER TABLE moves ADD COLUMN taken TEXT;             -- as `gift`
    ALTER TABLE moves ADD COLUMN was_spent INTEGER;
    ALTER TABLE placings ADD COLUMN own_dice INTEGER NOT NULL DEFAULT 0;

    -- Games of which only the totals are known. Each is one row, so that a large import is written quickly.
    CREATE TABLE paper_games (
        room INTEGER NOT NULL,
        number INTEGER NOT NULL,
        import INTEGER NOT NULL,    -- the number of the first game that came with it
        ended_ms INTEGER NOT NULL,  -- noon of its day in UTC
        ended_early INTEGER NOT NULL,
        friendly INTEGER NOT NULL,
        totals TEXT NOT NULL,       -- JSON
        rated TEXT NOT NULL,        -- JSON: what it did to each one's rating
        PRIMARY KEY (room, number)
    ) WITHOUT ROWID;
    CREATE INDEX paper_by_date ON paper_games (room, ended_ms, number);
    CREATE TRIGGER paper_erased AFTER DELETE ON rooms BEGIN
        DELETE FROM paper_games WHERE room = old.id;
    END;

    ALTER TABLE movers ADD COLUMN is_late INTEGER NOT NULL DEFAULT 0;  -- a latecomer's turn, which has no deadline

    -- The game of the day. A `day` counts from 1970, in the server's time zone.
    CREATE TABLE daily_days (
        room INTEGER NOT NULL,
        day INTEGER NOT NULL,
        seed TEXT NOT NULL,   -- hex
        rules TEXT NOT NULL,  -- JSON
        is_called_off INTEGER NOT NULL,
        PRIMARY KEY (room, day)
    ) WITHOUT ROWID;
    CREATE TABLE daily_games (
        room INTEGER NOT NULL,
        day INTEGER NOT NULL,
        person INTEGER NOT NULL,
        choices TEXT NOT NULL,    -- JSON
        total INTEGER NOT NULL,
        streak INTEGER NOT NULL,  -- days in a row with a finished game; 0 until this one is
        PRIMARY KEY (room, day, person)
    ) WITHOUT ROWID;
    CREATE TRIGGER daily_erased AFTER DELETE ON rooms BEGIN
        DELETE FROM daily_days WHERE room = old.id;
        DELETE FROM daily_games WHERE room = old.id;
    END;
)";

/// Each leads from one format to the next. One that has been released never changes.
constexpr std::array migrations{format_1, format_2, format_3, format_4, format_5, format_6, format_7};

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
            fmt::format("Cannot read the database {}: {}. It is left as it is.", file.string(), cause_of(error, file)));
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

SQLite::Database open_to_read(const std::filesystem::path& file) {
    if (file.empty()) throw std::runtime_error("No backup was named.");
    if (!std::filesystem::is_regular_file(file))
        throw std::runtime_error(fmt::format("There is no file {}.", file.string()));
    // SQLite would delete the log that lies beside an empty file.
    if (std::filesystem::is_empty(file) || check_format(file) == 0) {
        throw std::runtime_error(fmt::format("{} is empty, and no Pasch database.", file.string()));
    }
    return {file.string(), SQLite::OPEN_READONLY, Database::busy_timeout_ms};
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
