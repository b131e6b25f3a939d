#include "rooms/commands/seating.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "protocol/wire/text.hpp"
#include "rooms/commands/command.hpp"
#include "rooms/commands/play.hpp"
#include "rooms/commands/tokens.hpp"

namespace pasch::rooms {
namespace {

Objection unless_name_is_free(const RoomState& state, std::string_view name) {
    const std::string key = protocol::name_key(name);
    const auto has_name = [&](const Member& member) { return !member.left && protocol::name_key(member.name) == key; };
    if (std::ranges::none_of(state.members, has_name)) return std::nullopt;
    return refusal(ErrorCode::name_taken, "Someone at this table has that name.");
}

Objection unless_seat_is_free(const RoomState& state, const Limits& limits) {
    if (std::ranges::count(state.members, false, &Member::left) < limits.seats) return std::nullopt;
    return refusal(ErrorCode::room_full, fmt::format("All {} seats are taken.", limits.seats));
}

Objection unless_other_member(const RoomState& state, const CommandContext& context, PlayerId player) {
    const Member* const member = state.find(player);
    if (member == nullptr || member->left) return refusal(ErrorCode::bad_player, "That player has no seat here.");
    if (player == context.sender) return refusal(ErrorCode::bad_player, "That is your own seat.");
    return std::nullopt;
}

Objection unless_host_names_absent_person(const RoomState& state, const CommandContext& context, PlayerId player) {
    if (auto objection = unless_host(state, context)) return objection;
    if (auto objection = unless_other_member(state, context, player)) return objection;
    if (!state.find(player)->bot && !state.connected.contains(player)) return std::nullopt;
    return refusal(ErrorCode::bad_player, "That is possible only for the seat of a person who is absent.");
}

std::string name_for_bot(const RoomState& state) {
    constexpr std::array names{"Robo", "Pixel", "Chip", "Turbo", "Nano"};
    for (std::size_t attempt = 0;; ++attempt) {
        std::string name = names.at(attempt % names.size());
        if (attempt >= names.size()) name += fmt::format(" {}", attempt / names.size() + 1);
        const auto has_name = [&](const Member& member) { return member.name == name; };
        if (std::ranges::none_of(state.members, has_name) && !unless_name_is_free(state, name)) return name;
    }
}

Change add_member(RoomState& state, Member member) {
    const PlayerId player{++state.players_so_far};
    member.id = player;
    member.waiting = !state.in_lobby;
    state.members.push_back(member);
    return {.event = protocol::Joined{player, member.name}, .room = true, .players = {player}};
}

PlayerId next_host(const RoomState& state) {
    if (const PlayerId present = first_present(state); present != PlayerId::nobody) return present;
    const auto is_person = [](const Member& member) { return member.token_hash.has_value(); };
    const auto absent = std::ranges::find_if(state.members, is_person);
    return absent == state.members.end() ? PlayerId::nobody : absent->id;
}

Outcome unseat(RoomState& state, PlayerId player, protocol::Actor by, Time now) {
    Member& member = *state.find(player);
    const std::optional<rules::Seat> seat = state.match ? state.match->setup().seat_of(player) : std::nullopt;
    Outcome outcome = Change{.event = protocol::Unseated{player, member.name, by == protocol::Actor::host}};
    if (seat && state.phase() == Phase::playing) outcome = play(*state.match, {*seat, rules::Leave{}, by}, now);
    if (!outcome) return outcome;

    if (seat) {
        member.left = true;
        member.token_hash.reset();
        member.stand_in.reset();
    } else {
        std::erase_if(state.members, [&](const Member& other) { return other.id == player; });
    }
    state.connected.erase(player);
    if (state.host == player) {
        state.host = next_host(state);
        outcome->passes_host = state.host != PlayerId::nobody;
    }

    outcome->room = true;
    outcome->players.push_back(player);
    outcome->unseated = player;
    return outcome;
}

}  // namespace

Outcome sit_down(RoomState& state, const CommandContext& context, const protocol::JoinByName& command,
                 std::string_view token) {
    const auto name = protocol::clean_name(command.name);
    if (!name) return refusal(ErrorCode::bad_name, fmt::format("The name {}.", name.error()));
    if (auto objection = unless_name_is_free(state, *name)) return *objection;
    if (auto objection = unless_seat_is_free(state, context.services.limits)) return *objection;
    if (state.phase() == Phase::playing && !command.next_game) {
        return refusal(ErrorCode::wrong_phase, "A game is running. You can watch, or take a seat for the next game.");
    }

    if (auto objection = unless_store_has_room(state, context)) return *objection;

    Change change = add_member(state, {{.name = *name}, hash_of(token)});
    const PlayerId player = state.members.back().id;
    state.connected.insert(player);
    if (state.host == PlayerId::nobody) state.host = player;
    return change;
}

PlayerId holder_of(const RoomState& state, std::string_view token) {
    const protocol::Bytes32 hash = hash_of(token);
    const auto is_holder = [&](const Member& member) {
        return member.token_hash && same_hash(*member.token_hash, hash);
    };
    const auto holder = std::ranges::find_if(state.members, is_holder);
    return holder == state.members.end() ? PlayerId::nobody : holder->id;
}

Outcome hand_over(RoomState& state, const CommandContext& context, PlayerId player, std::string_view token) {
    if (auto objection = unless_host_names_absent_person(state, context, player)) return *objection;

    state.find(player)->token_hash = hash_of(token);
    return Change{.event = protocol::HandedOver{player}};
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::AddBot& command) {
    if (auto objection = unless_seat_is_free(state, context.services.limits)) return *objection;
    if (auto objection = unless_host_in(Phase::lobby, state, context)) return *objection;
    if (auto objection = unless_store_has_room(state, context)) return *objection;
    return add_member(state, {{.name = name_for_bot(state), .bot = command.level}});
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::StandIn& command) {
    const auto [player, level] = command;
    if (auto objection = unless_host_names_absent_person(state, context, player)) return *objection;

    state.find(player)->stand_in = level;
    return Change{.event = protocol::StoodIn{player, level}, .players = {player}};
}

Change come_back(RoomState& state, PlayerId player) {
    state.connected.insert(player);
    state.find(player)->stand_in.reset();
    return {.event = protocol::Presence{player, true}, .players = {player}};
}

Change pass_host(RoomState& state, PlayerId player) {
    state.host = player;
    return {.event = protocol::HostChanged{player}, .room = true};
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::Leave&) {
    if (auto objection = unless_seated(context)) return *objection;
    return unseat(state, context.sender, protocol::Actor::player, context.now);
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::Remove& command) {
    if (auto objection = unless_host(state, context)) return *objection;
    if (auto objection = unless_other_member(state, context, command.player)) return *objection;
    return unseat(state, command.player, protocol::Actor::host, context.now);
}

PlayerId first_present(const RoomState& state) {
    const auto is_present = [&](const Member& member) { return state.connected.contains(member.id); };
    const auto present = std::ranges::find_if(state.members, is_present);
    return present == state.members.end() ? PlayerId::nobody : present->id;
}

}  // namespace pasch::rooms
