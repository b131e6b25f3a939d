#include "protocol/wire/fair_dice.hpp"

#include <fmt/format.h>
#include <sodium.h>

namespace pasch::protocol {
namespace {

Bytes32 hmac(const Seed& key, std::string_view message) {
    Bytes32 digest{};
    const auto* const bytes = reinterpret_cast<const unsigned char*>(message.data());
    crypto_auth_hmacsha256(digest.data(), bytes, message.size(), key.data());
    return digest;
}

rules::Dice faces_from(const Seed& seed, std::string_view occasion, std::string_view nonce) {
    constexpr int unbiased_below = 256 - 256 % rules::face_count;
    rules::Dice faces{};
    int found = 0;
    for (int block = 0;; ++block) {
        for (const int byte : hmac(seed, fmt::format("{}:{}:{}", occasion, block, nonce))) {
            if (byte >= unbiased_below) continue;
            faces[found++] = byte % rules::face_count + 1;
            if (found == rules::dice_count) return faces;
        }
    }
}

}  // namespace

Bytes32 sha256(std::span<const std::uint8_t> bytes) {
    Bytes32 digest{};
    crypto_hash_sha256(digest.data(), bytes.data(), bytes.size());
    return digest;
}

rules::Dice faces_for(const Seed& seed, Step step, std::string_view nonce) {
    return faces_from(seed, fmt::format("pasch-dice-1:{}", step), nonce);
}

rules::Dice faces_of_day(const Seed& seed, int round, int throw_number) {
    return faces_from(seed, fmt::format("pasch-daily-1:{}:{}", round, throw_number), "");
}

rules::Seat draw_starter(const Seed& seed, int seats) {
    // The remainder of a 256-bit number: its bias is beyond measuring.
    int remainder = 0;
    for (const int byte : hmac(seed, "pasch-starter-1"))
        remainder = (remainder * 256 + byte) % seats;
    return remainder;
}

std::string to_hex(std::span<const std::uint8_t> bytes) {
    std::string hex(2 * bytes.size() + 1, '\0');
    sodium_bin2hex(hex.data(), hex.size(), bytes.data(), bytes.size());
    hex.pop_back();
    return hex;
}

std::optional<Bytes32> from_hex(std::string_view hex) {
    Bytes32 bytes{};
    if (hex.size() != 2 * bytes.size()) return std::nullopt;
    const int failed = sodium_hex2bin(bytes.data(), bytes.size(), hex.data(), hex.size(), nullptr, nullptr, nullptr);
    if (failed != 0) return std::nullopt;
    return bytes;
}

}  // namespace pasch::protocol
