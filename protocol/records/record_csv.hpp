#pragma once

#include <string>

#include "protocol/wire/game_log.hpp"

namespace pasch::protocol {

/// The score sheet of a game whose moves fit together, in UTF-8 with a byte order mark. German spreadsheets split at
/// semicolons and English ones at commas, and no such file suits both: Excel takes a `sep=` line only if it may then
/// ignore the mark.
std::string encode_score_sheet(const Record& record, Language language);

}  // namespace pasch::protocol
