#pragma once

#include <limits>
#include <optional>
#include <string>

#include "protocol/wire/text.hpp"
#include "storage/database.hpp"

// How the tables of past games name and count players.

namespace pasch::storage {

inline constexpr int players_per_page = 50;
inline constexpr rules::Range any_count{0, std::numeric_limits<int>::max()};

/// The column `bot` is 0 for a person, and else the level plus one.
inline int bot_code(std::optional<protocol::BotLevel> bot) {
    return bot ? static_cast<int>(*bot) + 1 : 0;
}

inline std::optional<protocol::BotLevel> read_bot(const Query& row, int column) {
    const int code = row.integer(column, {0, bot_code(protocol::BotLevel::champion)});
    return code == 0 ? std::nullopt : std::optional(static_cast<protocol::BotLevel>(code - 1));
}

/// The column `person`.
inline std::string person_key(std::string_view name, std::optional<protocol::BotLevel> bot = {}) {
    return std::to_string(bot_code(bot)) + ":" + protocol::name_key(name);
}

}  // namespace pasch::storage
