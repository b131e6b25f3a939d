#include "storage/backup/room_backup.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "storage/backup/comebacks.hpp"
#include "storage/backup/discarded.hpp"
#include "storage/backup/room_copy.hpp"
#include "storage/db/schema.hpp"
#include "storage/maintenance.hpp"
#include "storage/rooms/club_rows.hpp"
#include "storage/rooms/daily_rows.hpp"
#include "storage/rooms/deleted_rooms.hpp"
#include "storage/rooms/room_rows.hpp"
#include "storage/rooms/upgrade_rooms.hpp"

namespace pasch::storage {

/// Several threads use its database, but never at the same time.
class BackedUpRoom final : public rooms::BackupGames {
public:
    mutable Database database{Database::InMemory{}};
    rooms::RoomKey key = 0;
    std::shared_ptr<const rooms::RoomState> state;
    std::filesystem::path discarded;
};

namespace {

using rooms::RoomCode;
using rooms::RoomKey;

std::shared_ptr<BackedUpRoom> read_room(SQLite::Database& source, RoomKey room) {
    auto backup = std::make_shared<BackedUpRoom>();
    Database& database = backup->database;
    bool is_whole = false;
    database.in_transaction([&] {
        const CopiedRoom copied = copy_room(source, room, database);
        backup->key = copied.key;
        is_whole = copied.is_whole;
        upgrade_rooms(database);
    });

    Query row = database.query("SELECT code FROM rooms");
    const std::optional<RoomCode> code = row.next_row() ? RoomCode::parse(row.text(0)) : std::nullopt;
    auto state = code && is_whole ? load_state(database, *code) : std::nullopt;
    if (!state) throw std::runtime_error(fmt::format("That room is damaged in {}.", source.getFilename()));
    backup->state = std::make_shared<const rooms::RoomState>(std::move(*state));
    return backup;
}

/// Two games are the same if they have the same number and seed. A finished one is lost unless it has the same end in
/// the backup.
void count_losses(Database& database, RoomKey room, const BackedUpRoom& backup, RestorePlan& plan) {
    constexpr const char* select = R"(
        SELECT number, ifnull(ended_ms, -1), iif(json_valid(setup), json_extract(setup, '$.seed'), '') FROM games WHERE room = ?)";
    constexpr const char* select_end = R"(
        SELECT ifnull(ended_ms, -1) FROM games
        WHERE room = ? AND number = ? AND json_valid(setup) AND json_extract(setup, '$.seed') = ?)";
    constexpr const char* count = "SELECT count(*) FROM moves WHERE room = ? AND game = ?";
    for (Query row = database.query(select, room); row.next_row();) {
        const std::int64_t game = row.integer(0);
        const std::optional<std::int64_t> end = backup.database.integer(select_end, backup.key, game, row.text(2));
        if (row.integer(1) >= 0) {
            plan.games_lost += end == row.integer(1) ? 0 : 1;
            continue;
        }
        const std::int64_t kept = end ? backup.database.integer(count, backup.key, game).value() : 0;
        plan.moves_lost = std::max<std::int64_t>(0, database.integer(count, room, game).value() - kept);
    }
    constexpr const char* select_paper =
        "SELECT 1 FROM paper_games WHERE room = ? AND number = ? AND totals = ? AND ended_ms = ?";
    for (Query row = database.query("SELECT number, totals, ended_ms FROM paper_games WHERE room = ?", room);
         row.next_row();)
        plan.games_lost +=
            backup.database.integer(select_paper, backup.key, row.integer(0), row.text(1), row.integer(2)) ? 0 : 1;
}

/// Drops the room's match, and its chat and its game of the day if need be. Returns whether it can then be loaded,
/// which needs sound people.
bool drop_damaged_parts(Database& database, const RoomLocation& room) {
    despite_damage([&] {
        ClubAndLobby whole = read_club(database, room.key, Whom::everyone);
        whole.match.reset();
        write_club(database, room.key, whole);
        if (!despite_damage([&] { read_daily(database, room.key); })) drop_latest_daily(database, room.key);
        if (!load_state(database, room.code)) database.execute("DELETE FROM chat WHERE room = ?", room.key);
    });
    return load_state(database, room.code).has_value();
}

}  // namespace

RestorePlan plan_restore(Database& database, const std::filesystem::path& backup, const RoomCode& code,
                         rooms::Time now) {
    const std::atomic<bool> never = false;
    if (!is_sound(backup, never))
        throw std::runtime_error(fmt::format("{} is damaged. Try another backup.", backup.string()));
    SQLite::Database source = open_to_read(backup);
    RestorePlan plan = plan_restore(database, source, code, now);
    if (plan.present) prepare_discarded(database);
    return plan;
}

RestorePlan plan_restore(Database& database, SQLite::Database& source, const RoomCode& code, rooms::Time now) {
    RestorePlan plan{.made_at = date_of_backup(source), .present = locate(database, code)};
    const std::optional<RoomKey> room = room_with_any_of(
        source, plan.present ? codes_of(database.connection(), plan.present->key) : Codes{code.text()});
    if (!room) throw std::runtime_error(fmt::format("{} has no room {}.", source.getFilename(), code.text()));
    plan.backup = read_room(source, *room);

    for (const std::string& earlier : codes_of(plan.backup->database.connection(), plan.backup->key)) {
        if (const auto parsed = RoomCode::parse(earlier); parsed && !plan.present)
            plan.present = locate(database, *parsed);
    }
    if (!plan.present) return plan;
    despite_damage([&] { count_losses(database, plan.present->key, *plan.backup, plan); });
    plan.discarded = plan.backup->discarded = discarded_name(plan.present->key, now);
    return plan;
}

ReadyRoom prepare_restore(Database& database, const RestorePlan& plan, rooms::Time now) {
    const BackedUpRoom& backup = *plan.backup;
    std::optional<RoomLocation> room = locate(database, plan.present ? plan.present->code : backup.state->code);
    Codes codes;
    const RoomKey key = room ? room->key : 0;
    if (room) {
        if (room->is_deleted) restore_room(database, room->key, now);
        const bool is_outdated = has_older_access(database.connection(), room->key, plan.made_at);
        if (!is_outdated && load_state(database, room->code)) return {*room, true};

        despite_damage([&] { keep_discarded(database, room->key, backup.discarded, now); });
        if (!is_outdated && drop_damaged_parts(database, *room)) return {*room, true};
        codes = codes_of(database.connection(), room->key);
        database.execute("DELETE FROM rooms WHERE id = ?", room->key);
        if (is_outdated) room.reset();
    }

    // A damaged room keeps its present link.
    const RoomLocation copied{copy_room(backup.database.connection(), backup.key, database, key).key,
                              room ? room->code : backup.state->code};
    set_code(database, copied.key, copied.code, codes);
    restore_room(database, copied.key, now);
    note_comeback(database, copied.key, {plan.made_at, /*has_own_access=*/false});
    return {copied, false};
}

rooms::Restore order_for(const RestorePlan& plan) {
    return {plan.backup->state, plan.backup, plan.made_at};
}

void replace_games(Database& database, RoomKey room, const rooms::BackupGames& games, rooms::Time now) {
    const auto& backup = dynamic_cast<const BackedUpRoom&>(games);
    if (!despite_damage([&] { keep_discarded(database, room, backup.discarded, now); })) {
        spdlog::warn("Table {}: What the restore discards is damaged, and cannot be kept.", room);
    }
    for (const char* const table : {"games", "moves", "placings", "paper_games"}) {
        database.connection().exec(fmt::format("DELETE FROM {} WHERE room = {}", table, room));
        copy_rows(backup.database.connection(), backup.key, database, room, table);
    }
}

}  // namespace pasch::storage
