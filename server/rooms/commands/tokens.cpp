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

}  // namespace pasch::rooms
