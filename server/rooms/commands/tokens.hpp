#pragma once

#include <string>
#include <string_view>

#include "protocol/wire/fair_dice.hpp"
#include "rooms/ports/services.hpp"

// A token is the key to a seat. Only its hash is kept, so a copy of the database opens no seat.

namespace pasch::rooms {

std::string draw_token(Entropy& entropy);
protocol::Bytes32 hash_of(std::string_view secret);

/// Takes the same time wherever the hashes differ.
bool same_hash(const protocol::Bytes32& one, const protocol::Bytes32& other);

/// Whose seat the token opens; `nobody` if none.
PlayerId holder_of(const Snapshot& room, std::string_view token);

/// Null unless the token is that of an owner whose seat was given away.
const OwnerKey* owner_key_for(const Snapshot& room, std::string_view token);

/// What the token makes its holder; nothing if it opens no seat.
std::optional<Role> role_of(const Snapshot& room, std::string_view token);

}  // namespace pasch::rooms
