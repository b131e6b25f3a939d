#include "rooms/commands/tokens.hpp"

#include <sodium/utils.h>

namespace pasch::rooms {

std::string draw_token(Entropy& entropy) {
    constexpr std::size_t token_bytes = 16;
    return protocol::to_hex(entropy.draw<token_bytes>());
}

protocol::Bytes32 hash_of(std::string_view secret) {
    return protocol::sha256({reinterpret_cast<const std::uint8_t*>(secret.data()), secret.size()});
}

bool same_hash(const protocol::Bytes32& one, const protocol::Bytes32& other) {
    return sodium_memcmp(one.data(), other.data(), one.size()) == 0;
}

PlayerId holder_of(const Snapshot& room, std::string_view token) {
    const protocol::Bytes32 hash = hash_of(token);
    for (const Occupant& occupant : room.occupants) {
        if (occupant.token_hash && same_hash(*occupant.token_hash, hash)) return occupant.id;
    }
    return PlayerId::nobody;
}

const OwnerKey* owner_key_for(const Snapshot& room, std::string_view token) {
    const protocol::Bytes32 hash = hash_of(token);
    for (const OwnerKey& key : room.club.owner_keys) {
        if (same_hash(key.token_hash, hash)) return &key;
    }
    return nullptr;
}

std::optional<Role> role_of(const Snapshot& room, std::string_view token) {
    if (owner_key_for(room, token) != nullptr) return Role::owner;
    const Occupant* const holder = room.find(holder_of(room, token));
    return holder == nullptr ? std::nullopt : std::optional(holder->role);
}

}  // namespace pasch::rooms
