#include "storage/snapshot_json.hpp"

#include <limits>

#include "protocol/records/setup_json.hpp"
#include "protocol/wire/rules_json.hpp"
#include "storage/database.hpp"

namespace pasch::storage {
namespace {

using protocol::JsonReader;
using protocol::JsonWriter;

constexpr rules::Range counter{0, std::numeric_limits<int>::max() - 1};

void write(JsonWriter& json, const rooms::Member& member) {
    json.object([&] {
        protocol::write_members(json, member);
        if (member.token_hash) json.member("token_hash", protocol::to_hex(*member.token_hash));
        json.member("waiting", member.waiting);
        json.member("left", member.left);
        json.member("stand_in", member.stand_in);
        json.member("hints", member.hints);
    });
}

rooms::Member read_member(const JsonReader& json) {
    rooms::Member member{protocol::read_participant(json)};
    if (const JsonReader hash = json["token_hash"]) member.token_hash = protocol::read_bytes32(hash);
    member.waiting = json["waiting"].boolean();
    member.left = json["left"].boolean();
    if (const JsonReader level = json["stand_in"]) member.stand_in = level.named<protocol::BotLevel>();
    member.hints = json["hints"].integer(counter);
    return member;
}

rooms::Snapshot read_snapshot(const JsonReader& json) {
    rooms::Snapshot snapshot{
        .rules = protocol::read_rules(json["rules"]),
        .players_so_far = json["players_so_far"].integer(counter),
        .games_so_far = json["games_so_far"].integer(counter),
        .in_lobby = json["in_lobby"].boolean(),
        .first_step = json["first_step"].count(),
    };
    for (const JsonReader& member : json["members"].items())
        snapshot.members.push_back(read_member(member));
    if (const JsonReader host = json["host"]) snapshot.host = host.player();
    if (const JsonReader starter = json["last_starter"]) {
        snapshot.last_starter = {starter["player"].player(), starter["seat"].integer({0, protocol::most_seats})};
    }
    if (const JsonReader clock = json["stopped_clock"]) {
        snapshot.stopped_clock = {clock["step"].count(), rooms::Duration(clock["left_ms"].count())};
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
        json.key("members").array(snapshot.members, [&](const rooms::Member& member) { write(json, member); });
        json.member("host", snapshot.host);
        json.member("players_so_far", snapshot.players_so_far);
        json.member("games_so_far", snapshot.games_so_far);
        json.member("in_lobby", snapshot.in_lobby);
        json.member("first_step", snapshot.first_step);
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
    });
}

rooms::Snapshot decode_snapshot(std::string_view text) {
    return decode(text, read_snapshot);
}

std::string encode(const protocol::GameSetup& setup) {
    return protocol::json_object([&](JsonWriter& json) { protocol::write_members(json, setup); });
}

protocol::GameSetup decode_setup(std::string_view text) {
    return decode(text, protocol::read_setup);
}

}  // namespace pasch::storage
