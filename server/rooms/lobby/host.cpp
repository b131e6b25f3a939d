#include "rooms/lobby/commands.hpp"

namespace pasch::rooms {
namespace {

Role role_of_hosts(const RoomState& state) {
    return state.club.is_established && state.club.has(Role::member) ? Role::member : Role::visitor;
}

/// In the order of play.
PlayerId first_candidate(const RoomState& state, bool must_be_connected) {
    const Role needed = role_of_hosts(state);
    for (const Place& place : state.lobby.places) {
        if (state.club.is(needed, place.id) && (!must_be_connected || state.connected.contains(place.id)))
            return place.id;
    }
    return PlayerId::nobody;
}

/// A host who writes for others keeps the role while their phone lies dark on the table.
bool keeps_score(const RoomState& state) {
    if (!state.is_playing(state.lobby.host)) return false;
    return state.match->game().player(*state.match->seat_of(state.lobby.host)).has_own_dice;
}

}  // namespace

bool may_host(const RoomState& state, PlayerId player) {
    return state.club.is(role_of_hosts(state), player);
}

void pass_host(Lobby& lobby, PlayerId player) {
    lobby.host = player;
    lobby.host_was_chosen = false;
}

PlayerId next_host(const RoomState& state) {
    const PlayerId present = first_candidate(state, /*must_be_connected=*/true);
    return present == PlayerId::nobody ? first_candidate(state, /*must_be_connected=*/false) : present;
}

void return_host_to(RoomState& state, PlayerId owner) {
    if (keeps_score(state)) return;
    const PlayerId host = state.lobby.host;
    const bool has_owner_as_host = state.club.is(Role::owner, host) && state.connected.contains(host);
    if (host != owner && !state.lobby.host_was_chosen && !has_owner_as_host) pass_host(state.lobby, owner);
}

Uptime end_of_grace(const RoomState& state, const Limits& limits) {
    if (state.is_slow() || keeps_score(state) || state.connected.contains(state.lobby.host)) return never;
    if (first_candidate(state, /*must_be_connected=*/true) == PlayerId::nobody) return never;
    return state.host_seen_at + limits.host_grace;
}

ActResult act(RoomState& state, const Context& context, const protocol::PassHost& command) {
    if (auto objection = unless_host(state, context)) return *objection;
    if (auto objection = unless_person(state, command.player)) return *objection;
    if (!may_host(state, command.player)) return refusal(ErrorCode::not_member, "Only a member can be host here.");
    pass_host(state.lobby, command.player);
    state.lobby.host_was_chosen = acts_as_owner(state, context) && command.player != context.sender;
    return protocol::HostChanged{command.player};
}

ActResult act(RoomState& state, const Context& context, const protocol::ClaimHost&) {
    if (auto objection = unless_seated(context)) return *objection;
    if (!may_host(state, context.sender)) return *unless_member(state, context);
    const auto left =
        std::chrono::ceil<std::chrono::seconds>(state.host_active_at + context.services.limits.host_idle - context.now);
    if (left.count() > 0 && !acts_as_owner(state, context)) {
        return refusal(ErrorCode::host_active,
                       fmt::format("The table has not waited long for its host. Try again in {} s.", left.count()));
    }
    pass_host(state.lobby, context.sender);
    return protocol::HostChanged{context.sender};
}

}  // namespace pasch::rooms
