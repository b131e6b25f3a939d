#include "storage/rooms/room_cards.hpp"

#include <algorithm>

#include <spdlog/spdlog.h>

#include "storage/backup/comebacks.hpp"
#include "storage/rooms/club_rows.hpp"
#include "storage/rooms/daily_rows.hpp"
#include "storage/rooms/deleted_rooms.hpp"
#include "storage/rooms/game_rows.hpp"
#include "storage/rooms/room_codes.hpp"
#include "storage/rooms/stored_json.hpp"

namespace pasch::storage {
namespace {

using rooms::Role;
using rooms::RoomKey;

constexpr int names_on_card = 8;

/// A person's device, a screen, or the token of whoever opened the room.
struct Holder {
    rooms::PlayerId person = rooms::PlayerId::nobody;
    Role role = Role::gone;
    bool is_owner = false;
};

std::optional<Holder> holder_of(Database& database, RoomKey room, const rooms::ClubDetails& club,
                                std::string_view token) {
    constexpr const char* select = R"(
        SELECT person, role, is_confirmed FROM devices INDEXED BY devices_by_token
        WHERE room = ? AND token_hash = ? ORDER BY person, device)";
    const rooms::TokenHash hash = rooms::hash_of(token);
    if (Query row = database.query(select, room, protocol::to_hex(hash)); row.next_row()) {
        const auto role = static_cast<Role>(row.integer(1, {0, std::to_underlying(Role::owner)}));
        return Holder{.person = rooms::PlayerId{row.integer(0, protocol::any_count)},
                      .role = role,
                      .is_owner = role == Role::owner && row.flag(2)};
    }
    const auto has_token = [&](const rooms::Device& screen) { return rooms::same_hash(screen.token_hash, hash); };
    if (std::ranges::any_of(club.screens, has_token)) return Holder{.role = rooms::role_of_screens};
    if (club.opener && rooms::same_hash(*club.opener, hash)) return Holder{.is_owner = true};
    return std::nullopt;
}

std::vector<std::string> first_names(Database& database, RoomKey room) {
    constexpr const char* select = "SELECT details FROM places WHERE room = ? ORDER BY position LIMIT ?";
    std::vector<std::string> names;
    for (Query row = database.query(select, room, names_on_card); row.next_row();) {
        const auto place = decode_stored<rooms::Place>(row.text(0));
        if (place.bot) {
            names.push_back(place.bot->name.text());
        } else if (Query person = database.query("SELECT name FROM people WHERE room = ? AND id = ?", room, place.id);
                   person.next_row()) {
            names.push_back(person.text(0));
        }
    }
    return names;
}

bool has_one_key_of_an_owner(Database& database, RoomKey room, const rooms::ClubDetails& club) {
    static_assert(std::to_underlying(Role::owner) == 3);
    constexpr const char* count = R"(
        SELECT count(*) FROM (
            SELECT 1 FROM devices INDEXED BY keys_of_owners WHERE room = ? AND role = 3 AND is_confirmed LIMIT 2))";
    return database.integer(count, room).value() + (club.opener ? 1 : 0) == 1;
}

/// Never more than a whole turn away, as when the room is loaded.
std::optional<rooms::Time> deadline_in(const rooms::Checkpoint& checkpoint, rooms::Moment now) {
    const auto& clock = checkpoint.match->clock;
    if (!clock || !clock->deadline) return std::nullopt;
    const rooms::Duration whole_turn = std::chrono::seconds(checkpoint.lobby.rules.turn_seconds);
    return now.date + std::min(*clock->deadline - now.uptime, whole_turn);
}

rooms::Stored<protocol::RoomCard> find_card(Database& database, const protocol::SeatToFind& seat, bool restores,
                                            rooms::Moment now) {
    const auto not_found = std::unexpected(rooms::StoreFault::not_found);
    const auto& [typed, token] = seat;
    const std::optional<rooms::RoomCode> code = rooms::RoomCode::parse(typed);
    const std::optional<RoomLocation> location = code ? locate(database, *code) : std::nullopt;
    if (!location) return not_found;
    const RoomKey room = location->key;
    // While this row is open, all else is read from the same snapshot.
    Query row = database.query("SELECT touched_ms, deleted_ms, checkpoint FROM rooms WHERE id = ?", room);
    if (!row.next_row()) return not_found;

    const bool is_deleted = !row.is_null(1);
    const rooms::Checkpoint checkpoint = decode_without_lists(row.text(2));
    const rooms::ClubDetails& club = checkpoint.club;
    const std::optional<Holder> holder = holder_of(database, room, club, token);
    if (!holder || (is_deleted && !holder->is_owner)) return not_found;

    protocol::RoomCard card{.code = location->code.text(),
                            .name = club.name,
                            .players = first_names(database, room),
                            .phase = phase_of(database, room, checkpoint),
                            .used_at = row.time(0),
                            .paused = checkpoint.match && checkpoint.match->pause,
                            .player = holder->person,
                            .own = club.is_own && holder->is_owner,
                            .last_key = holder->is_owner && has_one_key_of_an_owner(database, room, club)};
    if (is_deleted && !restores) {
        card.kept_until = row.time(1) + rooms::deleted_room_kept;
        return card;
    }
    if (is_deleted) {
        restore_room(database, room, now.date);
        spdlog::info("Table {}: An owner restored it.", room);
    }
    if (holder->person != rooms::PlayerId::nobody && holder->role >= Role::member) {
        card.daily = read_progress(database, room, holder->person, protocol::local_day(now.date));
        if (!card.daily && card.own) card.daily = protocol::DailyProgress::open;
    }
    const auto is_late =
        database.integer("SELECT is_late FROM movers WHERE room = ? AND person = ?", room, card.player);
    card.your_turn = card.phase == rooms::Phase::playing && is_late.has_value();
    // A room that has come back from a backup gives time anew once it is loaded.
    if (card.your_turn && is_late == 0 && !read_comeback(database, room)) card.deadline = deadline_in(checkpoint, now);
    return card;
}

}  // namespace

rooms::RoomCards find_rooms(Database& database, const rooms::Search& search, rooms::Moment now) {
    rooms::RoomCards cards;
    for (const protocol::SeatToFind& seat : search.seats) {
        try {
            cards.push_back(find_card(database, seat, search.restore, now));
        } catch (const Damage&) {
            cards.emplace_back(std::unexpected(rooms::StoreFault::damaged));
        }
    }
    return cards;
}

rooms::Stored<void> check_door(Database& database, const rooms::RoomCode& code, std::string_view token) {
    Query row = database.query("SELECT id, checkpoint FROM live_rooms WHERE code = ?", code.text());
    if (!row.next_row()) return std::unexpected(rooms::StoreFault::not_found);
    const rooms::ClubDetails club = decode_without_lists(row.text(1)).club;
    if (club.is_open_to(holder_of(database, row.integer(0), club, token).value_or(Holder{}).role)) return {};
    return std::unexpected(rooms::StoreFault::door_closed);
}

bool is_member_anywhere(Database& database, std::string_view token) {
    constexpr const char* select = R"(
        SELECT 1 FROM devices INDEXED BY devices_by_token CROSS JOIN live_rooms ON id = room
        WHERE token_hash = ? AND role >= ? LIMIT 1)";
    return database.integer(select, protocol::to_hex(rooms::hash_of(token)), int{std::to_underlying(Role::member)})
        .has_value();
}

}  // namespace pasch::storage
