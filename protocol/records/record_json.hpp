#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "protocol/wire/game_log.hpp"

namespace pasch::protocol {

inline constexpr std::string_view record_format = "pasch-record";
inline constexpr int record_version = 1;

/// The record's moves have to fit together. docs/protocol.md describes the result.
std::string encode_record(const Record& record);

/// The same in pieces, since a large table's record has tens of megabytes.
void write_record(const Record& record, const std::function<void(std::string_view)>& take_piece);

}  // namespace pasch::protocol
