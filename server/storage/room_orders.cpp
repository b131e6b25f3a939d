#include "storage/room_orders.hpp"

#include <SQLiteCpp/Savepoint.h>
#include <fmt/format.h>

#include "rooms/commands/door.hpp"
#include "storage/archive_rows.hpp"
#include "storage/deleted_rooms.hpp"
#include "storage/room_copy.hpp"
#include "storage/room_rows.hpp"
#include "storage/schema.hpp"
#include "storage/snapshot_json.hpp"

namespace pasch::storage {
namespace {

using Act = RoomOrder::Act;

/// Deleted or not.
rooms::RoomKey room_of(Database& database, const rooms::RoomCode& code) {
    const std::optional<rooms::RoomKey> room = database.integer("SELECT id FROM rooms WHERE code = ?", code.text());
    if (!room) throw std::runtime_error(fmt::format("There is no room {}.", code.text()));
    return *room;
}

void undo_deletion(Database& database, const RoomOrder& order) {
    const rooms::RoomKey room = room_of(database, order.code);
    if (key_of(database, order.code))
        throw std::runtime_error(fmt::format("Room {} is not deleted.", order.code.text()));
    restore_room(database, room, order.now);
}

/// The room may have got another code since the backup.
void make_way_for(Database& database, const RoomOrder& order) {
    constexpr const char* select =
        "SELECT id FROM rooms WHERE code = ?1 UNION SELECT room FROM old_codes WHERE code = ?1";
    const std::optional<rooms::RoomKey> present = database.integer(select, order.code.text());
    if (!present) return;
    if (!order.may_replace) {
        throw std::runtime_error(
            fmt::format("Room {} is here. Add --force to replace it, which loses all that it got since the backup.",
                        order.code.text()));
    }
    erase_room(database, *present);
}

void restore_from_backup(Database& database, const RoomOrder& order) {
    SQLite::Database source = open_to_read(order.backup);
    SQLite::Statement row(source, "SELECT id FROM rooms WHERE code = ?");
    row.bind(1, order.code.text());
    if (!row.executeStep())
        throw std::runtime_error(fmt::format("{} has no room {}.", order.backup.string(), order.code.text()));

    make_way_for(database, order);
    const CopiedRoom copied = copy_room(source, row.getColumn(0).getInt64(), database);
    restore_room(database, copied.key, order.now);
    enter_earlier_games(database);
    if (!copied.is_whole || !opens(database, order.code)) {
        throw std::runtime_error(fmt::format("Room {} is damaged in {}.", order.code.text(), order.backup.string()));
    }
}

void appoint_owner(Database& database, const RoomOrder& order) {
    const rooms::RoomKey room = room_of(database, order.code);
    rooms::Snapshot snapshot = [&] {
        Query row = database.query("SELECT checkpoint FROM rooms WHERE id = ?", room);
        row.next_row();
        return decode_snapshot(row.text(0));
    }();
    const rooms::PlayerId owner = rooms::appoint_owner(snapshot, order.person);
    if (owner == rooms::PlayerId::nobody) {
        throw std::runtime_error(fmt::format("In room {}, no person is called {}, and nobody knocks with that number.",
                                             order.code.text(), order.person));
    }
    if (order.token_hash) snapshot.find(owner)->replace_token(order.token_hash);
    database.execute("UPDATE rooms SET checkpoint = ?, operator_edits = operator_edits + 1 WHERE id = ?",
                     encode(snapshot), room);
}

}  // namespace

std::expected<void, std::string> carry_out(Database& database, const RoomOrder& order) {
    try {
        SQLite::Savepoint unless_refused(database.connection(), "operator");
        switch (order.act) {
            case Act::erase: erase_room(database, room_of(database, order.code)); break;
            case Act::restore: (order.backup.empty() ? undo_deletion : restore_from_backup)(database, order); break;
            case Act::make_owner: appoint_owner(database, order); break;
        }
        unless_refused.release();
        return {};
    } catch (const SQLite::Exception& fault) {
        if (!is_corruption(fault)) throw;
        return std::unexpected(fmt::format("Room {} lies on a damaged page. {}", order.code.text(), how_to_mend));
    } catch (const std::runtime_error& refusal) {
        return std::unexpected(refusal.what());
    }
}

}  // namespace pasch::storage
