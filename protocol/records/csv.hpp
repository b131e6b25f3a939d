#pragma once

#include <expected>
#include <string>
#include <string_view>
#include <vector>

// Cells as spreadsheets read and write them.

namespace pasch::protocol {

/// Without it, Excel takes UTF-8 for the system's code page.
inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// A quoted cell. An apostrophe keeps a spreadsheet from taking a name for a formula, a number or a date. A formula
/// gets one after a separator too, since a spreadsheet of another language would begin a cell there.
std::string as_text_cell(std::string_view name, bool needs_apostrophe = false);

/// The name in a cell that `as_text_cell` has written, once that is unquoted.
std::string name_in_cell(std::string_view cell);

struct CsvRow {
    int line = 0;                      ///< Where it begins, from 1.
    std::vector<std::string> cells{};  ///< Without blanks around them, and without empty ones at the end.
};

/// Up to `most_rows` of those that are not empty. The error is the line of a row in which a quotation mark is not
/// closed.
std::expected<std::vector<CsvRow>, int> read_csv(std::string_view text, char separator, std::size_t most_rows);

}  // namespace pasch::protocol
