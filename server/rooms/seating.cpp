#include "rooms/seating.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "protocol/text.hpp"
#include "rooms/checks.hpp"
#include "rooms/play.hpp"
#include "rooms/tokens.hpp"

namespace pasch::rooms {
namespace {

Objection unless_name_is_free(const Table& table, std::string_view name) {
    const std::string key = protocol::name_key(name);
    const auto has_name = [&](const Member& member) { return !member.left && protocol::name_key(member.name) == key; };
    if (std::ranges::none_of(table.members, has_name)) return std::nullopt;
    return refusal(ErrorCode::name_taken, "Someone at this table has that name.");
}

Objection unless_seat_is_free(const Table& table, const Limits& limits) {
    if (std::ranges::count(table.members, false, &Member::left) < limits.seats) return std::nullopt;
    return refusal(ErrorCode::room_full, fmt::format("All {} seats are taken.", limits.seats));
}

Objection unless_other_member(const Table& table, const Occasion& occasion, PlayerId player) {
    const Member* const member = table.find(player);
    if (member == nullptr || member->left) return refusal(ErrorCode::bad_player, "That player has no seat here.");
    if (player == occasion.sender) return refusal(ErrorCode::bad_player, "That is your own seat.");
    return std::nullopt;
}

Objection unless_host_names_absent_person(const Table& table, const Occasion& occasion, PlayerId player) {
    if (auto objection = unless_host(table, occasion)) return objection;
    if (auto objection = unless_other_member(table, occasion, player)) return objection;
    if (!table.find(player)->bot && !table.connected.contains(player)) return std::nullopt;
    return refusal(ErrorCode::bad_player, "That is possible only for the seat of a person who is absent.");
}

std::string name_for_bot(const Table& table) {
    constexpr std::array names{"Robo", "Pixel", "Chip", "Turbo", "Nano"};
    for (std::size_t attempt = 0;; ++attempt) {
        std::string name = names.at(attempt % names.size());
        if (attempt >= names.size()) name += fmt::format(" {}", attempt / names.size() + 1);
        const auto has_name = [&](const Member& member) { return member.name == name; };
        if (std::ranges::none_of(table.members, has_name) && !unless_name_is_free(table, name)) return name;
    }
}

Change add_member(Table& table, Member member) {
    const PlayerId player{++table.players_so_far};
    member.id = player;
    member.waiting = !table.in_lobby;
    table.members.push_back(member);
    return {.event = protocol::Joined{player, member.name}, .checkpoint = true, .room = true, .players = {player}};
}

PlayerId next_host(const Table& table) {
    if (const PlayerId present = first_present(table); present != PlayerId::nobody) return present;
    const auto is_person = [](const Member& member) { return member.token_hash.has_value(); };
    const auto absent = std::ranges::find_if(table.members, is_person);
    return absent == table.members.end() ? PlayerId::nobody : absent->id;
}

Outcome unseat(Table& table, PlayerId player, protocol::Actor by, Time now) {
    Member& member = *table.find(player);
    const std::optional<rules::Seat> seat = table.match ? table.match->setup().seat_of(player) : std::nullopt;
    Outcome outcome = Change{.event = protocol::Unseated{player, member.name, by == protocol::Actor::host}};
    if (seat && table.phase() == Phase::playing) outcome = play(*table.match, {*seat, rules::Leave{}, by}, now);
    if (!outcome) return outcome;

    if (seat) {
        member.left = true;
        member.token_hash.reset();
        member.stand_in.reset();
    } else {
        std::erase_if(table.members, [&](const Member& other) { return other.id == player; });
    }
    table.connected.erase(player);
    if (table.host == player) {
        table.host = next_host(table);
        outcome->passes_host = table.host != PlayerId::nobody;
    }

    outcome->checkpoint = true;
    outcome->room = true;
    outcome->players.push_back(player);
    outcome->unseated = player;
    return outcome;
}

}  // namespace

Outcome sit_down(Table& table, const Occasion& occasion, const protocol::JoinByName& command, std::string_view token) {
    const auto name = protocol::clean_name(command.name);
    if (!name) return refusal(ErrorCode::bad_name, fmt::format("The name {}.", name.error()));
    if (auto objection = unless_name_is_free(table, *name)) return *objection;
    if (auto objection = unless_seat_is_free(table, occasion.services.limits)) return *objection;
    if (table.phase() == Phase::playing && !command.next_game) {
        return refusal(ErrorCode::wrong_phase, "A game is running. You can watch, or take a seat for the next game.");
    }

    if (auto objection = unless_store_has_room(table, occasion)) return *objection;

    Change change = add_member(table, {{.name = *name}, hash_of(token)});
    const PlayerId player = table.members.back().id;
    table.connected.insert(player);
    if (table.host == PlayerId::nobody) table.host = player;
    return change;
}

PlayerId owner_of(const Table& table, std::string_view token) {
    const protocol::Bytes32 hash = hash_of(token);
    const auto is_owner = [&](const Member& member) {
        return member.token_hash && same_hash(*member.token_hash, hash);
    };
    const auto owner = std::ranges::find_if(table.members, is_owner);
    return owner == table.members.end() ? PlayerId::nobody : owner->id;
}

Outcome hand_over(Table& table, const Occasion& occasion, PlayerId player, std::string_view token) {
    if (auto objection = unless_host_names_absent_person(table, occasion, player)) return *objection;

    table.find(player)->token_hash = hash_of(token);
    return Change{.event = protocol::HandedOver{player}, .checkpoint = true};
}

Outcome act(Table& table, const Occasion& occasion, const protocol::AddBot& command) {
    if (auto objection = unless_seat_is_free(table, occasion.services.limits)) return *objection;
    if (auto objection = unless_host_in(Phase::lobby, table, occasion)) return *objection;
    if (auto objection = unless_store_has_room(table, occasion)) return *objection;
    return add_member(table, {{.name = name_for_bot(table), .bot = command.level}});
}

Outcome act(Table& table, const Occasion& occasion, const protocol::StandIn& command) {
    const auto [player, level] = command;
    if (auto objection = unless_host_names_absent_person(table, occasion, player)) return *objection;

    table.find(player)->stand_in = level;
    return Change{.event = protocol::StoodIn{player, level}, .checkpoint = true, .players = {player}};
}

Change come_back(Table& table, PlayerId player) {
    table.connected.insert(player);
    const bool had_stand_in = std::exchange(table.find(player)->stand_in, std::nullopt).has_value();
    return {.event = protocol::Presence{player, true}, .checkpoint = had_stand_in, .players = {player}};
}

Change pass_host(Table& table, PlayerId player) {
    table.host = player;
    return {.event = protocol::HostChanged{player}, .checkpoint = true, .room = true};
}

Outcome act(Table& table, const Occasion& occasion, const protocol::Leave&) {
    if (auto objection = unless_seated(occasion)) return *objection;
    return unseat(table, occasion.sender, protocol::Actor::player, occasion.now);
}

Outcome act(Table& table, const Occasion& occasion, const protocol::Remove& command) {
    if (auto objection = unless_host(table, occasion)) return *objection;
    if (auto objection = unless_other_member(table, occasion, command.player)) return *objection;
    return unseat(table, command.player, protocol::Actor::host, occasion.now);
}

PlayerId first_present(const Table& table) {
    const auto is_present = [&](const Member& member) { return table.connected.contains(member.id); };
    const auto present = std::ranges::find_if(table.members, is_present);
    return present == table.members.end() ? PlayerId::nobody : present->id;
}

}  // namespace pasch::rooms
