#include "storage/rooms/club_rows.hpp"

#include "storage/rooms/game_rows.hpp"
#include "storage/rooms/stored_json.hpp"
#include "storage/rooms/upgrade_rooms.hpp"

namespace pasch::storage {
namespace {

constexpr const char* select_people = R"(
    SELECT id, name, ifnull(counts_as, 0), details FROM people
    WHERE room = ?1 AND (?2 OR details IS NOT NULL) ORDER BY id)";

std::vector<rooms::Person> people_in(Query& row) {
    std::vector<rooms::Person> people;
    while (row.next_row()) {
        rooms::Person& person =
            people.emplace_back(rooms::PlayerId{row.integer(0, protocol::any_count)}, rooms::Name(row.text(1)));
        person.is_on_record = true;
        person.counts_as = rooms::PlayerId{row.integer(2, protocol::any_count)};
        if (!row.is_null(3)) person = decode_stored(row.text(3), std::move(person));
    }
    return people;
}

template <typename Item>
std::vector<Item> read_list(const SQLite::Database& database, const char* select, rooms::RoomKey room) {
    SQLite::Statement statement(database, select);
    statement.bind(1, room);
    std::vector<Item> items;
    for (Query row(statement); row.next_row();) {
        if (row.integer(0) != std::ssize(items)) throw Damage("a place or a seat is missing");
        items.push_back(decode_stored<Item>(row.text(1)));
    }
    return items;
}

rooms::Checkpoint with_lists(const SQLite::Database& database, rooms::RoomKey room, rooms::Checkpoint checkpoint) {
    constexpr const char* places = "SELECT position, details FROM places WHERE room = ? ORDER BY position";
    constexpr const char* seats = "SELECT position, details FROM seats WHERE room = ? ORDER BY position";
    checkpoint.lobby.places = read_list<rooms::Place>(database, places, room);
    if (checkpoint.match) checkpoint.match->seats = read_list<rooms::Seat>(database, seats, room);
    return checkpoint;
}

template <typename Item>
void write_list(Database& database, const char* insert, rooms::RoomKey room, std::span<const Item> items,
                std::span<const Item> stored) {
    for (std::size_t position = 0; position < items.size(); ++position) {
        if (position >= stored.size() || items[position] != stored[position])
            database.execute(insert, room, position, encode(items[position]));
    }
}

std::span<const rooms::Seat> seats_in(const rooms::Checkpoint& checkpoint) {
    return checkpoint.match ? checkpoint.match->seats : std::span<const rooms::Seat>();
}

void write_devices(Database& database, rooms::RoomKey room, const rooms::Person& person) {
    constexpr const char* upsert = R"(
        INSERT INTO devices VALUES (?1, ?2, ?3, ?4, ?5, ?6)
        ON CONFLICT DO UPDATE SET token_hash = ?4, role = ?5, is_confirmed = ?6
        WHERE (token_hash, role, is_confirmed) != (?4, ?5, ?6))";
    std::vector<rooms::DeviceId> ids;
    for (const rooms::Device& device : person.devices) {
        database.execute(upsert, room, person.id, device.id, protocol::to_hex(device.token_hash), person.role,
                         device.is_confirmed());
        ids.push_back(device.id);
    }
    database.execute(
        "DELETE FROM devices WHERE room = ? AND person = ? AND device NOT IN (SELECT value FROM json_each(?))", room,
        person.id, encode(ids));
}

}  // namespace

std::string encode_without_lists(rooms::Checkpoint checkpoint) {
    checkpoint.lobby.places.clear();
    if (checkpoint.match) checkpoint.match->seats.clear();
    return encode(checkpoint);
}

rooms::Checkpoint decode_without_lists(std::string_view column) {
    auto checkpoint = decode_stored<rooms::Checkpoint>(column);
    if (layout_of(column) != Layout::present) throw Damage("it could not be brought to the present format");
    return checkpoint;
}

rooms::Checkpoint read_checkpoint(Database& database, rooms::RoomKey room, std::string_view column) {
    return with_lists(database.connection(), room, decode_without_lists(column));
}

void write_lists(Database& database, rooms::RoomKey room, const rooms::Checkpoint& checkpoint,
                 const std::optional<rooms::Checkpoint>& stored) {
    static const rooms::Checkpoint without_lists;
    const rooms::Checkpoint& before = stored ? *stored : without_lists;
    const std::span<const rooms::Place> places = checkpoint.lobby.places;
    const std::span<const rooms::Seat> seats = seats_in(checkpoint);
    write_list(database, "INSERT OR REPLACE INTO places VALUES (?, ?, ?)", room, places,
               std::span(before.lobby.places));
    write_list(database, "INSERT OR REPLACE INTO seats VALUES (?, ?, ?)", room, seats, seats_in(before));
    database.execute("DELETE FROM places WHERE room = ? AND position >= ?", room, places.size());
    database.execute("DELETE FROM seats WHERE room = ? AND position >= ?", room, seats.size());
}

std::vector<rooms::Person> read_people(Database& database, rooms::RoomKey room, Whom whom) {
    Query row = database.query(select_people, room, whom == Whom::everyone);
    return people_in(row);
}

ClubAndLobby read_club(Database& database, rooms::RoomKey room, Whom whom) {
    // While this row is open, the people are read as they were at the same moment.
    Query row = database.query("SELECT checkpoint FROM rooms WHERE id = ?", room);
    if (!row.next_row()) return {};
    return read_club(database.connection(), room, row.text(0), whom);
}

ClubAndLobby read_club(const SQLite::Database& database, rooms::RoomKey room, std::string_view checkpoint, Whom whom) {
    if (layout_of(checkpoint) == Layout::all_inside) return decode_earlier_checkpoint(checkpoint).whole;
    SQLite::Statement statement(database, select_people);
    statement.bind(1, room);
    statement.bind(2, whom == Whom::everyone ? 1 : 0);
    Query row(statement);
    auto decoded = decode_stored<rooms::Checkpoint>(checkpoint);
    if (layout_of(checkpoint) == Layout::present) decoded = with_lists(database, room, std::move(decoded));
    return {{std::move(decoded.club), people_in(row)}, std::move(decoded.lobby), std::move(decoded.match)};
}

bool write_person(Database& database, rooms::RoomKey room, const rooms::Person& person) {
    constexpr const char* select = "SELECT ifnull(counts_as, 0) FROM people WHERE room = ? AND id = ?";
    const std::int64_t counted_as = database.integer(select, room, person.id).value_or(0);
    database.execute("INSERT OR REPLACE INTO people VALUES (?, ?, ?, nullif(?, 0), nullif(?, ''))", room, person.id,
                     person.name.text(), person.counts_as, person.has_seat() ? encode(person) : std::string());
    write_devices(database, room, person);
    constexpr const char* select_rated = R"(
        SELECT 1 FROM placings INDEXED BY placings_by_player WHERE room = ?1 AND player = ?2 AND rating IS NOT NULL
        UNION ALL SELECT 1 FROM paper_games WHERE room = ?1 LIMIT 1)";
    return counted_as != std::to_underlying(person.counts_as) && database.integer(select_rated, room, person.id);
}

void write_club(Database& database, rooms::RoomKey room, const ClubAndLobby& whole) {
    const rooms::Checkpoint checkpoint{whole.club, whole.lobby, whole.match};
    database.execute("UPDATE rooms SET checkpoint = ?, started = max(started, ?) WHERE id = ?",
                     encode_without_lists(checkpoint), checkpoint.has_started(), room);
    write_lists(database, room, checkpoint);
    replay_for_movers(database, room, checkpoint);
    for (const rooms::Person& person : whole.club.people)
        write_person(database, room, person);
}

}  // namespace pasch::storage
