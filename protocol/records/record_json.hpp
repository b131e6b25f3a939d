#pragma once

#include <string>
#include <string_view>

#include "protocol/wire/game_log.hpp"

namespace pasch::protocol {

inline constexpr std::string_view record_format = "pasch-record";
inline constexpr int record_version = 1;

/// The record's moves have to fit together. docs/protocol.md describes the result.
std::string encode_record(const Record& record);

}  // namespace pasch::protocol
