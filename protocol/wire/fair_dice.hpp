#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "protocol/rules/dice.hpp"
#include "protocol/rules/events.hpp"
#include "protocol/wire/basics.hpp"

// All chance in a game follows from its seed. Stored games and strangers' checkers depend on every detail.

namespace pasch::protocol {

using Bytes32 = std::array<std::uint8_t, 32>;
using Seed = Bytes32;

Bytes32 sha256(std::span<const std::uint8_t> bytes);

/// Published before the first throw; it binds the server to the seed without revealing it.
inline Bytes32 commitment_to(const Seed& seed) {
    return sha256(seed);
}

/// A face for every position, held or not.
rules::Dice faces_for(const Seed& seed, Step step, std::string_view nonce);

/// For the game of the day. Rounds, and the throws of a turn, count from 1.
rules::Dice faces_of_day(const Seed& seed, int round, int throw_number);

/// Who starts a room's first game.
rules::Seat draw_starter(const Seed& seed, int seats);

std::string to_hex(std::span<const std::uint8_t> bytes);
std::optional<Bytes32> from_hex(std::string_view hex);

}  // namespace pasch::protocol
