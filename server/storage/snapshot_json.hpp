#pragma once

#include <string>
#include <string_view>

#include "rooms/state/snapshot.hpp"

// The stored forms of a room's snapshot (the column `rooms.checkpoint`), of rules and of a game's setup. Decoding
// throws `Damage`.

namespace pasch::storage {

std::string encode(const rooms::Snapshot& snapshot);
rooms::Snapshot decode_snapshot(std::string_view text);

std::string encode(const rules::HouseRules& rules);
rules::HouseRules decode_rules(std::string_view text);

std::string encode(const protocol::GameSetup& setup);
protocol::GameSetup decode_setup(std::string_view text);

}  // namespace pasch::storage
