#pragma once

#include "protocol/wire/commands.hpp"
#include "rooms/commands/command.hpp"

// Who is host, and who owns the room. docs/club.md gives the rules.

namespace pasch::rooms {

/// Once a game has started, only members may, for as long as any has a seat.
bool may_host(const Snapshot& room, PlayerId player);

/// The first in seat order who is connected and may be host; `nobody` if there is none.
PlayerId first_present(const RoomState& state);

Change pass_host(RoomState& state, PlayerId player);

/// For an owner who has just connected: makes them host, unless an owner is, or an owner chose who is.
void return_host_to(RoomState& state, PlayerId owner, Change& change);

/// After `player` has given up their seat: finds successors to their roles.
void succeed(RoomState& state, PlayerId player, Role role, Change& change);

/// Gives a room without an owner to the member who came first, or before its first game to anyone who did.
/// Returns who that is, if anyone.
PlayerId find_owner(Snapshot& room);

/// Makes `token_hash` the only key to the seat. An owner's powers stay with their own token.
void give_seat_away(Snapshot& room, Occupant& occupant, const protocol::Bytes32& token_hash);

/// Sets the role, and voids a token that would bring back an owner's.
void set_role(Snapshot& room, PlayerId player, Role role);

Outcome act(RoomState& state, const CommandContext& context, const protocol::PassHost& command);
Outcome act(RoomState& state, const CommandContext& context, const protocol::SetOwner& command);

}  // namespace pasch::rooms
