#include "storage/rooms/upgrade_rooms.hpp"

#include <algorithm>

#include <SQLiteCpp/Savepoint.h>
#include <spdlog/spdlog.h>

#include "rooms/club/commands.hpp"
#include "rooms/lobby/commands.hpp"
#include "storage/history/upgrade_results.hpp"
#include "storage/rooms/game_rows.hpp"
#include "storage/rooms/stored_json.hpp"

namespace pasch::storage {
namespace {

using protocol::JsonReader;
using rooms::Person;
using rooms::PlayerId;
using rooms::Role;

/// What the later of those formats added to an occupant.
struct EarlierExtras {
    std::optional<int> colour{};
    std::string emoji{};
    std::vector<rooms::Subscriber> subscriptions{};
};
PASCH_DESCRIBE(EarlierExtras, (), (), (colour, emoji, subscriptions))
PASCH_MEMBER(EarlierExtras, colour, .range = protocol::colours)

rooms::Club read_earlier_club(const JsonReader& json) {
    rooms::Club club;
    json["name"].read(club.name);
    json["closed"].read(club.is_closed);
    if (json["saved_rules"]) json["saved_rules"].read(club.saved_rules);
    if (json["knocks"]) json["knocks"].read(club.knocks);
    if (json["barred"]) json["barred"].read(club.barred);
    return club;
}

void add_token(rooms::Club& club, Person& person, const JsonReader& hash) {
    person.devices.push_back({rooms::DeviceId{++club.devices_so_far}, hash.as<rooms::TokenHash>()});
}

void read_occupant(const JsonReader& json, ClubAndLobby& whole) {
    const auto player = json.as<protocol::Participant>();
    const bool has_left = json["left"].as<bool>();
    const bool is_in_game = whole.match && !json["waiting"].as<bool>();
    const auto seat = json.as<rooms::Seat>();
    if (is_in_game) whole.match->seats.push_back(seat);
    if (!has_left) {
        rooms::Place& place = whole.lobby.places.emplace_back(player.id);
        if (player.bot) place.bot = {rooms::Name(player.name), *player.bot};
        place.handicap = player.handicap;
        if (!is_in_game) place.stand_in = seat.stand_in;
    }
    if (player.bot) return;

    Person& person = whole.club.people.emplace_back(player.id, rooms::Name(player.name));
    person.is_on_record = is_in_game;
    if (has_left) return;
    const auto extras = json.as<EarlierExtras>();
    person.look = {extras.colour, extras.emoji};
    person.arrival = std::to_underlying(player.id);
    add_token(whole.club, person, json["token_hash"]);
    person.devices.back().subscriptions = extras.subscriptions;

    // Format 1 had no roles. Whoever has a seat where games were played is a member, unless they only came during the
    // latest.
    const bool has_played =
        whole.lobby.games_so_far > 0 && (!json["waiting"].as<bool>() || player.id == whole.lobby.host);
    const Role by_default = has_played ? Role::member : Role::visitor;
    person.role = json["role"] ? json["role"].as<Role>() : by_default;
}

/// An owner whose seat had been given to someone else kept their powers with their token. That is now a confirmed
/// device of the seat's person, and the token that had taken its place an unconfirmed one.
void read_owner_key(const JsonReader& json, ClubAndLobby& whole) {
    rooms::Club& club = whole.club;
    const auto name = json["name"].as<rooms::Name>();
    auto id = json["player"].as<PlayerId>();
    if (!club.has_seat(id)) id = club.called(name);
    Person& person = club.has_seat(id) ? *club.find(id) : seat_person(club, whole.lobby, name);
    for (rooms::Device& device : person.devices) {
        if (person.role == Role::owner) break;
        int number = protocol::knock_numbers.min;
        while (!club.is_knock_number_free(number))
            ++number;
        device.knock = number;
    }
    person.role = Role::owner;
    add_token(club, person, json["token_hash"]);
}

EarlierCheckpoint read_earlier_checkpoint(const JsonReader& json) {
    EarlierCheckpoint earlier{{.lobby = json.as<rooms::Lobby>()}};
    auto& [club, lobby, match] = earlier.whole;
    if (json["club"]) club = read_earlier_club(json["club"]);
    club.is_established = lobby.games_so_far > 0;
    club.ids_so_far = club.arrivals_so_far = json["players_so_far"].as<int>();
    if (!json["in_lobby"].as<bool>()) match = {.pause = json["pause"].as<std::optional<rooms::Pause>>()};

    for (const JsonReader& occupant : json["members"].items())
        read_occupant(occupant, earlier.whole);
    std::ranges::sort(club.people, {}, &Person::id);
    if (json["club"]) {
        for (const JsonReader& key : json["club"]["owner_keys"].items())
            read_owner_key(key, earlier.whole);
    } else if (const auto first = std::ranges::find_if(club.people, &Person::has_seat); first != club.people.end()) {
        first->role = Role::owner;
    }

    if (const JsonReader clock = json["running_clock"]; clock && match) {
        match->clock = {.deadline = clock["deadline_ms"].as<rooms::Uptime>(),
                        .has_reminded = clock["reminded"].as<bool>()};
    } else if (const JsonReader stopped = json["stopped_clock"]; stopped && match) {
        match->clock = {.left = stopped["left_ms"].as<rooms::Duration>()};
        earlier.clock_stopped_at = stopped["step"].as<rooms::Step>();
    }
    return earlier;
}

/// The page knew a table for playing alone by its games. Now the room does.
bool has_mostly_played_alone(Database& database, rooms::RoomKey room, PlayerId owner) {
    int lead = 0;
    for (Query row = database.query("SELECT setup FROM games WHERE room = ? AND json_valid(setup)", room);
         row.next_row();) {
        const auto is_company = [&](const protocol::Participant& each) { return !each.bot && each.id != owner; };
        try {
            lead += std::ranges::none_of(decode_stored<protocol::GameSetup>(row.text(0)).players, is_company) ? 1 : -1;
        } catch (const Damage&) {
            --lead;  // A damaged game does not keep its room from opening.
        }
    }
    return lead > 0;
}

void upgrade_room(Database& database, rooms::RoomKey room) {
    const std::string checkpoint = [&] {
        Query row = database.query("SELECT checkpoint FROM rooms WHERE id = ?", room);
        row.next_row();
        return row.text(0);
    }();
    if (layout_of(checkpoint) == Layout::lists_inside) {
        write_club(database, room, read_club(database, room, Whom::seated));
        return;
    }

    auto [whole, clock_stopped_at] = decode_earlier_checkpoint(checkpoint);
    if (clock_stopped_at) {
        const std::optional<protocol::GameLog> log = read_game(database, room, whole.lobby.games_so_far);
        const std::optional<rules::Game> game = log ? log->replay() : std::nullopt;
        if (!game || game->latest_step() != clock_stopped_at) whole.match->clock.reset();
    }
    const std::vector<PlayerId> owners = whole.club.owners();
    whole.club.is_own = owners.size() == 1 && has_mostly_played_alone(database, room, owners.front());
    for (Person& person : whole.club.people)
        person.is_on_record |= whole.club.is_established && person.role >= Role::member;
    write_club(database, room, whole);
    upgrade_results(database, room);

    // Someone who has only just sat down under an earlier player's name now shares their entry.
    rooms::Club club = read_club(database, room, Whom::everyone).club;
    for (const Person& person : club.people) {
        if (person.counts_as != PlayerId::nobody) club.merge(person.id, person.counts_as);
    }
    for (const Person& person : club.people)
        write_person(database, room, person);
}

}  // namespace

Layout layout_of(std::string_view checkpoint) {
    if (checkpoint.starts_with(R"({"lobby")")) return Layout::present;
    return checkpoint.starts_with(R"({"club")") ? Layout::lists_inside : Layout::all_inside;
}

EarlierCheckpoint decode_earlier_checkpoint(std::string_view text) {
    protocol::JsonDocument document(text);
    auto earlier = document.checked(read_earlier_checkpoint(document.root()));
    if (!earlier) throw Damage(earlier.error());
    return std::move(*earlier);
}

void upgrade_rooms(Database& database) {
    std::vector<rooms::RoomKey> earlier;
    constexpr const char* select = R"(SELECT id FROM rooms WHERE substr(checkpoint, 1, 8) != '{"lobby"')";
    for (Query row = database.query(select); row.next_row();)
        earlier.push_back(row.integer(0));
    if (earlier.size() > 1)
        spdlog::info("Bringing {} tables to the present format. This happens once.", earlier.size());

    for (const rooms::RoomKey room : earlier) {
        try {
            SQLite::Savepoint unless_damaged(database.connection(), "upgrade");
            upgrade_room(database, room);
            unless_damaged.release();
        } catch (const std::runtime_error& fault) {
            if (!is_damage(fault)) throw;
            spdlog::error("Table {}: It is damaged, and is left as it is: {}", room, fault.what());
        }
    }
}

}  // namespace pasch::storage
