#include "rooms/commands/roles.hpp"

#include <algorithm>

namespace pasch::rooms {
namespace {

constexpr std::size_t most_owner_keys = 32;

Role role_of_hosts(const Snapshot& room) {
    const auto is_member = [](const Occupant& occupant) { return occupant.role >= Role::member; };
    const bool has_members = std::ranges::any_of(room.occupants, is_member);
    return room.games_so_far > 0 && has_members ? Role::member : Role::visitor;
}

bool is_person_with(Role role, const Occupant& occupant) {
    return occupant.token_hash && occupant.role >= role;
}

PlayerId next_host(const RoomState& state) {
    if (const PlayerId present = first_present(state); present != PlayerId::nobody) return present;
    const Role needed = role_of_hosts(state);
    for (const Occupant& occupant : state.occupants) {
        if (is_person_with(needed, occupant)) return occupant.id;
    }
    return PlayerId::nobody;
}

}  // namespace

bool may_host(const Snapshot& room, PlayerId player) {
    const Occupant* const occupant = room.find(player);
    return occupant != nullptr && is_person_with(role_of_hosts(room), *occupant);
}

PlayerId first_present(const RoomState& state) {
    const Role needed = role_of_hosts(state);
    for (const Occupant& occupant : state.occupants) {
        if (is_person_with(needed, occupant) && state.connected.contains(occupant.id)) return occupant.id;
    }
    return PlayerId::nobody;
}

Change pass_host(RoomState& state, PlayerId player) {
    state.host = player;
    state.host_was_chosen = false;
    return {.event = protocol::HostChanged{player}, .room = true};
}

void return_host_to(RoomState& state, PlayerId owner, Change& change) {
    if (state.host == owner || state.host_was_chosen) return;
    if (state.is(Role::owner, state.host) && state.connected.contains(state.host)) return;
    pass_host(state, owner);
    change.room = true;
    change.passes_host = true;
}

void succeed(RoomState& state, PlayerId player, Role role, Change& change) {
    if (role == Role::owner) {
        if (const PlayerId heir = find_owner(state); heir != PlayerId::nobody) change.players.push_back(heir);
    }
    if (state.host != player) return;
    pass_host(state, next_host(state));
    change.passes_host = state.host != PlayerId::nobody;
}

PlayerId find_owner(Snapshot& room) {
    if (room.is_owned()) return PlayerId::nobody;
    const Role needed = room.games_so_far > 0 ? Role::member : Role::visitor;
    Occupant* first = nullptr;
    for (Occupant& occupant : room.occupants) {
        if (is_person_with(needed, occupant) && (first == nullptr || occupant.id < first->id)) first = &occupant;
    }
    if (first == nullptr) return PlayerId::nobody;
    first->role = Role::owner;
    return first->id;
}

void give_seat_away(Snapshot& room, Occupant& occupant, const protocol::Bytes32& token_hash) {
    if (occupant.role == Role::owner) {
        std::vector<OwnerKey>& keys = room.club.owner_keys;
        if (keys.size() == most_owner_keys) keys.erase(keys.begin());
        keys.push_back({occupant.id, occupant.name, occupant.token_hash.value()});
        occupant.role = Role::member;
    }
    occupant.replace_token(token_hash);
}

void set_role(Snapshot& room, PlayerId player, Role role) {
    room.find(player)->role = role;
    std::erase_if(room.club.owner_keys, [&](const OwnerKey& key) { return key.player == player; });
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::PassHost& command) {
    if (auto objection = unless_host(state, context)) return *objection;
    if (auto objection = unless_person(state, command.player)) return *objection;
    if (!may_host(state, command.player)) return refusal(ErrorCode::not_member, "Only a member can be host here.");

    Change change = pass_host(state, command.player);
    state.host_was_chosen = state.is(Role::owner, context.sender) && command.player != context.sender;
    return change;
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::SetOwner& command) {
    const auto [player, owner] = command;
    if (auto objection = unless_owner(state, context)) return *objection;
    if (auto objection = unless_person(state, player)) return *objection;
    if (!owner && state.owners() == std::vector{player}) {
        return refusal(ErrorCode::bad_player, "A room keeps its last owner. Add another first.");
    }

    set_role(state, player, owner ? Role::owner : std::min(state.find(player)->role, Role::member));
    return Change{.event = protocol::OwnerChanged{player, owner}, .room = true, .players = {player}};
}

}  // namespace pasch::rooms
