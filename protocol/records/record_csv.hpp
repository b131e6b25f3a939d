#pragma once

#include <cstdint>
#include <string>

#include "protocol/wire/game_log.hpp"

namespace pasch::protocol {

/// German spreadsheets split at semicolons and English ones at commas, and no UTF-8 file suits both: Excel takes a
/// `sep=` line only if it may then ignore the byte order mark.
enum class Language : std::uint8_t { english, german };

/// The score sheet of a game whose moves fit together, in UTF-8 with a byte order mark.
std::string encode_score_sheet(const Record& record, Language language);

}  // namespace pasch::protocol
