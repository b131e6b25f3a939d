#include "storage/deleted_rooms.hpp"

#include <set>

#include <spdlog/spdlog.h>

#include "rooms/commands/tokens.hpp"
#include "storage/room_rows.hpp"
#include "storage/snapshot_json.hpp"

namespace pasch::storage {
namespace {

using rooms::Phase;
using rooms::Role;
using rooms::RoomKey;
using rooms::Time;

constexpr std::size_t rooms_at_once = 50;
constexpr std::int64_t rows_erased_at_once = 10'000;
constexpr std::size_t names_on_card = 8;

struct Listed {
    RoomKey key = 0;
    std::string code;
};

/// The first few rooms of a query for ids and codes.
std::vector<Listed> first_of(Query& row, const std::vector<rooms::RoomCode>& spared_codes) {
    std::set<std::string_view> spared;
    for (const rooms::RoomCode& code : spared_codes)
        spared.insert(code.text());
    std::vector<Listed> listed;
    while (listed.size() < rooms_at_once && row.next_row()) {
        if (!spared.contains(row.text(1))) listed.push_back({row.integer(0), row.text(1)});
    }
    return listed;
}

/// `cutoff`, or a time before all others while no room can have waited that long.
Time if_after(Time counted_from, Time cutoff) {
    return cutoff > counted_from ? cutoff : Time{};
}

std::vector<Listed> expired_rooms(Database& database, const rooms::Expiry& expiry, Time counted_from) {
    const Time all_before = if_after(counted_from, expiry.all_before.value_or(Time{}));
    const Time unstarted_before = if_after(counted_from, expiry.unstarted_before);
    Query row = database.query(R"(
        SELECT id, code FROM live_rooms WHERE started = 0 AND touched_ms < ?
        UNION ALL SELECT id, code FROM live_rooms WHERE started = 1 AND touched_ms < ?)",
                               std::max(unstarted_before, all_before), all_before - touch_interval);
    return first_of(row, expiry.spared);
}

std::vector<Listed> rooms_to_erase(Database& database, Time now, Time counted_from) {
    const Time before = if_after(counted_from, now - rooms::deleted_room_kept);
    Query row = database.query("SELECT id, code FROM rooms WHERE deleted_ms < ?", before);
    return first_of(row, {});
}

Phase phase_of(Database& database, RoomKey room, const rooms::Snapshot& snapshot) {
    if (snapshot.in_lobby) return Phase::lobby;
    constexpr const char* select = "SELECT 1 FROM games WHERE room = ? AND number = ? AND ended_ms IS NULL";
    return database.integer(select, room, snapshot.games_so_far) ? Phase::playing : Phase::finished;
}

}  // namespace

void delete_room(Database& database, RoomKey room, Time now) {
    database.execute("UPDATE rooms SET deleted_ms = ? WHERE id = ?", now, room);
}

void restore_room(Database& database, RoomKey room, Time now) {
    database.execute("UPDATE rooms SET deleted_ms = NULL, touched_ms = ? WHERE id = ?", now, room);
}

void erase_room(Database& database, RoomKey room) {
    database.execute("DELETE FROM rooms WHERE id = ?", room);
    database.note_deletion();
}

bool expire_rooms(Database& database, const rooms::Expiry& expiry, Time counted_from) {
    const std::vector<Listed> expired = expired_rooms(database, expiry, counted_from);
    for (const auto& [room, code] : expired) {
        delete_room(database, room, expiry.now);
        spdlog::info("Room {}: It has expired, and can be restored.", code);
    }

    const std::vector<Listed> overdue = rooms_to_erase(database, expiry.now, counted_from);
    const std::int64_t rows_before = database.rows_changed();
    for (const auto& [room, code] : overdue) {
        erase_room(database, room);
        spdlog::info("Room {}: Nobody restored it, so it is erased.", code);
        if (database.rows_changed() - rows_before > rows_erased_at_once) return true;
    }
    return expired.size() == rooms_at_once || overdue.size() == rooms_at_once;
}

rooms::Stored<protocol::RoomCard> find_room(Database& database, const rooms::RoomCode& code,
                                            const protocol::Search& search, Time now) {
    const auto not_found = std::unexpected(rooms::StoreFault::not_found);
    std::optional<RoomKey> room = database.integer("SELECT id FROM rooms WHERE code = ?", code.text());
    Role needed = room ? Role::visitor : Role::member;
    if (!room) room = database.integer("SELECT room FROM old_codes WHERE code = ?", code.text());
    if (!room) return not_found;

    Query row = database.query("SELECT code, checkpoint, touched_ms, deleted_ms FROM rooms WHERE id = ?", *room);
    if (!row.next_row()) return not_found;
    const rooms::Snapshot snapshot = decode_snapshot(row.text(1));
    protocol::RoomCard card{.code = row.text(0), .name = snapshot.club.name, .used_at = row.time(2)};
    if (!row.is_null(3)) {
        card.kept_until = row.time(3) + rooms::deleted_room_kept;
        needed = Role::owner;
    }
    if (rooms::role_of(snapshot, search.token) < needed) return not_found;

    card.phase = phase_of(database, *room, snapshot);
    for (const rooms::Occupant& occupant : snapshot.occupants) {
        if (!occupant.left && card.players.size() < names_on_card) card.players.push_back(occupant.name);
    }
    if (search.restore && card.kept_until) {
        restore_room(database, *room, now);
        spdlog::info("Room {}: An owner restored it.", card.code);
        card.kept_until.reset();
    }
    return card;
}

}  // namespace pasch::storage
