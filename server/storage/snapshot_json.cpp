#include "storage/snapshot_json.hpp"

#include <limits>

#include "protocol/records/setup_json.hpp"
#include "protocol/wire/commands.hpp"
#include "protocol/wire/rules_json.hpp"
#include "storage/database.hpp"

namespace pasch::storage {
namespace {

using protocol::JsonReader;
using protocol::JsonWriter;

constexpr rules::Range counter{0, std::numeric_limits<int>::max() - 1};

void write(JsonWriter& json, const protocol::Subscription& subscription) {
    json.object([&] {
        json.member("channel", subscription.channel);
        json.member("address", subscription.address);
        json.member("p256dh", subscription.p256dh);
        json.member("auth", subscription.auth);
        json.member("language", subscription.language);
    });
}

protocol::Subscription read_subscription(const JsonReader& json) {
    return {json["channel"].named<protocol::Channel>(), json["address"].text(), json["p256dh"].text(),
            json["auth"].text(), json["language"].named<protocol::Language>()};
}

void write(JsonWriter& json, const rooms::Occupant& occupant) {
    json.object([&] {
        protocol::write_members(json, occupant);
        if (occupant.token_hash) json.member("token_hash", protocol::to_hex(*occupant.token_hash));
        json.member("waiting", occupant.waiting);
        json.member("left", occupant.left);
        json.member("stand_in", occupant.stand_in);
        json.member("hints", occupant.hints);
        json.member("role", occupant.role);
        json.member("colour", occupant.look.colour);
        json.member("emoji", occupant.look.emoji);
        if (occupant.timeouts > 0) json.member("timeouts", occupant.timeouts);
        if (occupant.nudged_in) json.member("nudged_in", occupant.nudged_in);
        if (occupant.subscriptions.empty()) return;
        json.key("subscriptions").array(occupant.subscriptions, [&](const auto& each) { write(json, each); });
    });
}

rooms::Occupant read_occupant(const JsonReader& json) {
    rooms::Occupant occupant{protocol::read_participant(json)};
    if (const JsonReader hash = json["token_hash"]) occupant.token_hash = protocol::read_bytes32(hash);
    occupant.waiting = json["waiting"].boolean();
    occupant.left = json["left"].boolean();
    if (const JsonReader level = json["stand_in"]) occupant.stand_in = level.named<protocol::BotLevel>();
    occupant.hints = json["hints"].integer(counter);
    if (const JsonReader role = json["role"]) occupant.role = role.named<rooms::Role>();
    if (const JsonReader colour = json["colour"]) occupant.look.colour = colour.integer({0, protocol::colours - 1});
    if (const JsonReader emoji = json["emoji"]) occupant.look.emoji = emoji.text();
    if (const JsonReader timeouts = json["timeouts"]) occupant.timeouts = timeouts.integer(counter);
    if (const JsonReader turn = json["nudged_in"]) occupant.nudged_in = turn.integer(counter);
    if (const JsonReader subscriptions = json["subscriptions"]) {
        for (const JsonReader& subscription : subscriptions.items())
            occupant.subscriptions.push_back(read_subscription(subscription));
    }
    return occupant;
}

/// What a knock and an owner's key have in common.
void write_claim(JsonWriter& json, const auto& claim) {
    json.member("player", claim.player);
    json.member("name", claim.name);
    json.member("token_hash", protocol::to_hex(claim.token_hash));
}

void read_claim(const JsonReader& json, auto& claim) {
    if (const JsonReader player = json["player"]) claim.player = player.player();
    claim.name = json["name"].text();
    claim.token_hash = protocol::read_bytes32(json["token_hash"]);
}

void write(JsonWriter& json, const rooms::Club& club) {
    json.object([&] {
        json.member("name", club.name);
        json.member("closed", club.is_closed);
        json.member("barred", club.barred);
        json.key("saved_rules").array(club.saved_rules, [&](const protocol::SavedRules& saved) {
            protocol::write(json, saved);
        });
        json.key("knocks").array(club.knocks, [&](const rooms::Knock& knock) {
            json.object([&] {
                json.member("number", knock.number);
                write_claim(json, knock);
            });
        });
        json.key("owner_keys").array(club.owner_keys, [&](const rooms::OwnerKey& key) {
            json.object([&] { write_claim(json, key); });
        });
    });
}

rooms::Club read_club(const JsonReader& json) {
    rooms::Club club{.name = json["name"].text(), .is_closed = json["closed"].boolean()};
    for (const JsonReader& name : json["barred"].items())
        club.barred.push_back(name.text());
    for (const JsonReader& knock : json["knocks"].items())
        read_claim(knock, club.knocks.emplace_back(knock["number"].integer(protocol::knock_numbers)));
    for (const JsonReader& key : json["owner_keys"].items())
        read_claim(key, club.owner_keys.emplace_back());
    if (const JsonReader all_saved = json["saved_rules"]) {
        for (const JsonReader& saved : all_saved.items())
            club.saved_rules.push_back({saved["name"].text(), protocol::read_rules(saved["rules"])});
    }
    return club;
}

/// Format 1 had no roles. Whoever has a seat where games were played is a member, unless they only came during the
/// latest, and the earliest person with a seat owns the room.
void give_roles(rooms::Snapshot& snapshot) {
    rooms::Occupant* earliest = nullptr;
    for (rooms::Occupant& occupant : snapshot.occupants) {
        if (!occupant.token_hash) continue;
        const bool has_played = snapshot.games_so_far > 0 && (!occupant.waiting || occupant.id == snapshot.host);
        if (has_played) occupant.role = rooms::Role::member;
        if (earliest == nullptr || occupant.id < earliest->id) earliest = &occupant;
    }
    if (earliest != nullptr) earliest->role = rooms::Role::owner;
}

rooms::Snapshot read_snapshot(const JsonReader& json) {
    rooms::Snapshot snapshot{
        .rules = protocol::read_rules(json["rules"]),
        .players_so_far = json["players_so_far"].integer(counter),
        .games_so_far = json["games_so_far"].integer(counter),
        .in_lobby = json["in_lobby"].boolean(),
        .first_step = json["first_step"].count(),
    };
    for (const JsonReader& occupant : json["members"].items())
        snapshot.occupants.push_back(read_occupant(occupant));
    if (const JsonReader host = json["host"]) snapshot.host = host.player();
    if (const JsonReader starter = json["last_starter"]) {
        snapshot.last_starter = {starter["player"].player(), starter["seat"].integer({0, protocol::most_seats})};
    }
    if (const JsonReader clock = json["stopped_clock"]) {
        snapshot.stopped_clock = {clock["step"].count(), rooms::Duration(clock["left_ms"].count())};
    }
    if (const JsonReader clock = json["running_clock"]) {
        snapshot.running_clock = {rooms::Uptime(clock["deadline_ms"].count()), clock["reminded"].boolean()};
    }
    if (const JsonReader pause = json["pause"]) {
        snapshot.paused_by = pause["by"] ? pause["by"].player() : rooms::PlayerId::nobody;
    }
    if (const JsonReader hurried = json["hurried"]) snapshot.hurried = hurried.boolean();
    if (const JsonReader club = json["club"]) {
        snapshot.club = read_club(club);
        snapshot.host_was_chosen = json["host_was_chosen"].boolean();
    } else {
        give_roles(snapshot);
    }
    return snapshot;
}

template <typename Read>
auto decode(std::string_view text, const Read& read) {
    protocol::JsonDocument document(text);
    auto value = document.checked(read(document.root()));
    if (!value) throw Damage(value.error());
    return std::move(*value);
}

}  // namespace

std::string encode(const rooms::Snapshot& snapshot) {
    return protocol::json_object([&](JsonWriter& json) {
        protocol::write(json.key("rules"), snapshot.rules);
        json.key("members").array(snapshot.occupants, [&](const rooms::Occupant& occupant) { write(json, occupant); });
        json.member("host", snapshot.host);
        json.member("players_so_far", snapshot.players_so_far);
        json.member("games_so_far", snapshot.games_so_far);
        json.member("in_lobby", snapshot.in_lobby);
        json.member("first_step", snapshot.first_step);
        json.member("host_was_chosen", snapshot.host_was_chosen);
        write(json.key("club"), snapshot.club);
        if (const auto& starter = snapshot.last_starter) {
            json.key("last_starter").object([&] {
                json.member("player", starter->player);
                json.member("seat", starter->seat);
            });
        }
        if (const auto& clock = snapshot.stopped_clock) {
            json.key("stopped_clock").object([&] {
                json.member("step", clock->step);
                json.member("left_ms", clock->left.count());
            });
        }
        if (const auto& clock = snapshot.running_clock) {
            json.key("running_clock").object([&] {
                json.member("deadline_ms", clock->deadline.count());
                json.member("reminded", clock->has_reminded);
            });
        }
        if (snapshot.paused_by) json.key("pause").object([&] { json.member("by", snapshot.paused_by); });
        if (snapshot.hurried) json.member("hurried", true);
    });
}

rooms::Snapshot decode_snapshot(std::string_view text) {
    return decode(text, read_snapshot);
}

std::string encode(const rules::HouseRules& rules) {
    JsonWriter json;
    protocol::write(json, rules);
    return json.take();
}

rules::HouseRules decode_rules(std::string_view text) {
    return decode(text, protocol::read_rules);
}

std::string encode(const protocol::GameSetup& setup) {
    return protocol::json_object([&](JsonWriter& json) { protocol::write_members(json, setup); });
}

protocol::GameSetup decode_setup(std::string_view text) {
    return decode(text, protocol::read_setup);
}

}  // namespace pasch::storage
