#pragma once

#include <string_view>

#include "protocol/wire/commands.hpp"
#include "rooms/commands/command.hpp"

// The ways to a seat that lead past a member: for someone whose token is lost, and through a closed door.

namespace pasch::rooms {

Objection unless_welcome(const Club& club, std::string_view name);
Objection unless_door_is_open(const RoomState& state, std::string_view name);

/// Anyone can type another name, so this also closes the door.
void bar(Club& club, const std::string& name);

/// Knocking again with the same token keeps the number.
Outcome act(RoomState& state, const CommandContext& context, const protocol::Knock& command);
Outcome act(RoomState& state, const CommandContext& context, const protocol::Admit& command);

/// Gives the holder of an owner's key their seat and their powers back.
Outcome redeem(RoomState& state, const CommandContext& context, OwnerKey key);

/// For the operator: makes an owner of the person with that name, or of whoever knocks with that number.
/// Returns who that is; `nobody` if there is no such person.
PlayerId appoint_owner(Snapshot& room, std::string_view name_or_knock);

}  // namespace pasch::rooms
