#include "rooms/commands/seating.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "protocol/wire/text.hpp"
#include "rooms/commands/door.hpp"
#include "rooms/commands/play.hpp"
#include "rooms/commands/roles.hpp"
#include "rooms/commands/tokens.hpp"

namespace pasch::rooms {
namespace {

Objection unless_name_is_free(const RoomState& state, std::string_view name) {
    if (state.called(name) == PlayerId::nobody) return std::nullopt;
    return refusal(ErrorCode::name_taken, "Someone at this table has that name.");
}

Objection unless_other_occupant(const RoomState& state, const CommandContext& context, PlayerId player) {
    const Occupant* const occupant = state.find(player);
    if (occupant == nullptr || occupant->left) return refusal(ErrorCode::bad_player, "That player has no seat here.");
    if (player == context.sender) return refusal(ErrorCode::bad_player, "That is your own seat.");
    return std::nullopt;
}

Objection unless_host_names_absent_person(const RoomState& state, const CommandContext& context, PlayerId player) {
    if (auto objection = unless_host(state, context)) return objection;
    if (auto objection = unless_other_occupant(state, context, player)) return objection;
    if (!state.find(player)->bot && !state.connected.contains(player)) return std::nullopt;
    return refusal(ErrorCode::bad_player, "That is possible only for the seat of a person who is absent.");
}

std::string name_for_bot(const RoomState& state) {
    constexpr std::array names{"Robo", "Pixel", "Chip", "Turbo", "Nano"};
    for (std::size_t attempt = 0;; ++attempt) {
        std::string name = names.at(attempt % names.size());
        if (attempt >= names.size()) name += fmt::format(" {}", attempt / names.size() + 1);
        const auto has_name = [&](const Occupant& occupant) { return occupant.name == name; };
        if (std::ranges::none_of(state.occupants, has_name) && !unless_name_is_free(state, name)) return name;
    }
}

Change seat_newcomer(RoomState& state, const Occupant& occupant) {
    const PlayerId player = add_occupant(state, occupant);
    return {.event = protocol::Joined{player, occupant.name}, .room = true, .players = {player}};
}

Outcome unseat(RoomState& state, PlayerId player, protocol::Actor by, Time now) {
    Occupant& occupant = *state.find(player);
    const std::optional<rules::Seat> seat = state.match ? state.match->setup().seat_of(player) : std::nullopt;
    Outcome outcome = Change{.event = protocol::Unseated{player, occupant.name, by == protocol::Actor::host}};
    if (seat && state.phase() == Phase::playing) outcome = play(*state.match, {*seat, rules::Leave{}, by}, now);
    if (!outcome) return outcome;

    const Role role = std::exchange(occupant.role, Role::visitor);
    if (seat) {
        occupant.left = true;
        occupant.replace_token(std::nullopt);
        occupant.stand_in.reset();
    } else {
        std::erase_if(state.occupants, [&](const Occupant& other) { return other.id == player; });
    }
    state.connected.erase(player);
    succeed(state, player, role, *outcome);

    outcome->room = true;
    outcome->players.push_back(player);
    outcome->unseated = player;
    return outcome;
}

}  // namespace

Objection unless_seat_is_free(const RoomState& state, const Limits& limits) {
    if (std::ranges::count(state.occupants, false, &Occupant::left) < limits.seats) return std::nullopt;
    return refusal(ErrorCode::room_full, fmt::format("All {} seats are taken.", limits.seats));
}

PlayerId add_occupant(Snapshot& room, Occupant occupant) {
    occupant.id = PlayerId{++room.players_so_far};
    occupant.waiting = !room.in_lobby;
    return room.occupants.emplace_back(std::move(occupant)).id;
}

Outcome sit_down(RoomState& state, const CommandContext& context, const protocol::JoinByName& command,
                 std::string_view token) {
    const auto name = protocol::clean_name(command.name);
    if (!name) return refusal(ErrorCode::bad_name, fmt::format("The name {}.", name.error()));
    if (auto objection = unless_name_is_free(state, *name)) return *objection;
    if (auto objection = unless_door_is_open(state, *name)) return *objection;
    if (auto objection = unless_seat_is_free(state, context.services.limits)) return *objection;
    if (state.phase() == Phase::playing && !command.next_game) {
        return refusal(ErrorCode::wrong_phase, "A game is running. You can watch, or take a seat for the next game.");
    }

    if (auto objection = unless_store_has_room(state, context)) return *objection;

    Change change = seat_newcomer(state, {{.name = *name}, hash_of(token)});
    const PlayerId player = state.occupants.back().id;
    state.connected.insert(player);
    if (state.games_so_far == 0) find_owner(state);
    if (state.host == PlayerId::nobody && may_host(state, player)) state.host = player;
    return change;
}

Outcome hand_over(RoomState& state, const CommandContext& context, PlayerId player, std::string_view token) {
    if (auto objection = unless_host_names_absent_person(state, context, player)) return *objection;
    if (auto objection = unless_member(state, context); objection && state.is(Role::member, player)) return *objection;

    const bool was_owner = state.is(Role::owner, player);
    give_seat_away(state, *state.find(player), hash_of(token));
    return Change{.event = protocol::HandedOver{player}, .room = was_owner};
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::AddBot& command) {
    if (auto objection = unless_seat_is_free(state, context.services.limits)) return *objection;
    if (auto objection = unless_host_in(Phase::lobby, state, context)) return *objection;
    if (auto objection = unless_store_has_room(state, context)) return *objection;
    return seat_newcomer(state, {{.name = name_for_bot(state), .bot = command.level}});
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
    Change change{.event = protocol::Presence{player, true}, .players = {player}};
    // They have not lost their token after all, and a later yes to such a knock would take it from them.
    change.room = std::erase_if(state.club.knocks, [&](const Knock& knock) { return knock.player == player; }) > 0;
    if (state.is(Role::owner, player)) return_host_to(state, player, change);
    return change;
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::Leave&) {
    if (auto objection = unless_seated(context)) return *objection;
    return unseat(state, context.sender, protocol::Actor::player, context.now);
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::Remove& command) {
    const auto [player, bars] = command;
    const bool is_by_owner = state.is(Role::owner, context.sender);
    if (auto objection = unless_host(state, context); objection && !is_by_owner) return *objection;
    if (auto objection = unless_other_occupant(state, context, player)) return *objection;
    if (!is_by_owner && (bars || state.is(Role::owner, player))) return *unless_owner(state, context);
    if (auto objection = unless_member(state, context); objection && state.is(Role::member, player)) return *objection;

    const std::string name = state.find(player)->name;
    Outcome outcome = unseat(state, player, protocol::Actor::host, context.now);
    if (!outcome || !is_by_owner) return outcome;
    std::erase_if(state.club.owner_keys, [&](const OwnerKey& key) { return key.player == command.player; });
    if (bars) bar(state.club, name);
    return outcome;
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::Profile& command) {
    if (auto objection = unless_seated(context)) return *objection;
    Occupant& occupant = *state.find(context.sender);
    const auto name = command.name ? protocol::clean_name(*command.name) : occupant.name;
    if (!name) return refusal(ErrorCode::bad_name, fmt::format("The name {}.", name.error()));

    Change change{.event = protocol::ProfileChanged{context.sender}, .players = {context.sender}};
    if (*name != occupant.name) {
        if (state.called(*name) != context.sender) {
            if (auto objection = unless_name_is_free(state, *name)) return *objection;
        }
        if (auto objection = unless_welcome(state.club, *name)) return *objection;
        if (state.phase() == Phase::playing && !occupant.waiting) {
            return refusal(ErrorCode::wrong_phase, "A name stays as it is until the game is over.");
        }
        if (occupant.role >= Role::member) change.league_move = LeagueMove{occupant.name, *name};
        occupant.name = *name;
    }
    if (command.colour) occupant.look.colour = command.colour;
    if (command.emoji) occupant.look.emoji = *command.emoji;
    return change;
}

}  // namespace pasch::rooms
