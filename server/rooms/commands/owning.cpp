#include "rooms/commands/owning.hpp"

#include <algorithm>

#include "protocol/wire/text.hpp"
#include "rooms/commands/roles.hpp"

namespace pasch::rooms {

Outcome act(RoomState& state, const CommandContext& context, const protocol::SetClub& command) {
    if (auto objection = unless_owner(state, context)) return *objection;

    if (command.name) state.club.name = *command.name;
    if (command.closed) state.club.is_closed = *command.closed;
    return Change{.event = protocol::ClubChanged{}, .room = true};
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::Unbar& command) {
    if (auto objection = unless_owner(state, context)) return *objection;

    const std::string key = protocol::name_key(command.name);
    std::erase_if(state.club.barred, [&](const std::string& name) { return protocol::name_key(name) == key; });
    return Change{.event = protocol::ClubChanged{}, .room = true};
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::Merge& command) {
    if (auto objection = unless_owner(state, context)) return *objection;
    if (protocol::name_key(command.name) == protocol::name_key(command.into)) {
        return refusal(ErrorCode::bad_player, "`name` and `into` are the same person.");
    }
    return Change{.event = protocol::ClubChanged{}, .league_move = {{command.name, command.into, /*may_merge=*/true}}};
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::NewLink&) {
    if (auto objection = unless_owner(state, context)) return *objection;

    std::erase_if(state.occupants, [&](const Occupant& occupant) {
        return occupant.token_hash && occupant.role == Role::visitor && (state.in_lobby || occupant.waiting);
    });
    state.club.knocks.clear();
    state.club.owner_keys.clear();
    pass_host(state, context.sender);
    const std::string& code = state.code.text();
    const std::string prefix = code.substr(0, code.size() - RoomCode::length);
    return Change{.event = protocol::ClubChanged{},
                  .new_code = RoomCode::from_random(context.services.entropy.draw<RoomCode::length>(), prefix)};
}

/// A host may delete too, as programs have always done, but only while an owner could undo it.
Outcome act(RoomState& state, const CommandContext& context, const protocol::DeleteRoom& command) {
    if (auto not_owner = unless_owner(state, context)) {
        if (auto objection = unless_host(state, context)) return *objection;
        if (command.erase || state.owners().empty()) return *not_owner;
    }
    return Change{.event = protocol::ClubChanged{}, .deletion = command.erase ? Deletion::final : Deletion::undoable};
}

}  // namespace pasch::rooms
