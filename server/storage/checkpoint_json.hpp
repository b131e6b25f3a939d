#pragma once

#include <string>
#include <string_view>

#include "rooms/checkpoint.hpp"

// The stored forms of a checkpoint and of a game's setup. Decoding throws `Damage`.

namespace pasch::storage {

std::string encode(const rooms::Checkpoint& checkpoint);
rooms::Checkpoint decode_checkpoint(std::string_view text);

std::string encode(const protocol::GameSetup& setup);
protocol::GameSetup decode_setup(std::string_view text);

}  // namespace pasch::storage
