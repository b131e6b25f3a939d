#pragma once

#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <vector>

#include "protocol/records/csv.hpp"
#include "protocol/records/typed_date.hpp"
#include "protocol/wire/basics.hpp"

// Results as people keep them in a spreadsheet: one row a game, one column a person. docs/club.md describes the form.

namespace pasch::protocol {

inline constexpr std::size_t max_paper_bytes = std::size_t{1} << 20;
inline constexpr int most_games_in_import = 10'000;

struct PaperRow {
    Day day{};
    std::vector<std::pair<int, int>> totals{};  ///< The index of each player's name, and their total.
    bool is_friendly = false;
    bool ended_early = false;

    bool operator==(const PaperRow&) const = default;
};

struct PaperSheet {
    std::vector<std::string> names{};  ///< Clean, and no two alike.
    std::vector<PaperRow> rows{};
    std::vector<std::string> ignored{};  ///< The headings of the columns that hold no totals.

    bool operator==(const PaperSheet&) const = default;
};

BOOST_DEFINE_FIXED_ENUM_CLASS(DateOrder, std::uint8_t, dmy, mdy)

/// Why a sheet is refused, so that a page can say it in its own language.
BOOST_DEFINE_FIXED_ENUM_CLASS(PaperFault, std::uint8_t, encoding, quotes, no_games, too_many, name, same_name, no_name,
                              date, date_order, date_range, total)

struct BadPaper {
    PaperFault fault{};
    int line = 0;
    std::string cell{};  ///< The one at fault, or its beginning.

    /// In English, with the line.
    std::string message() const;
};

/// `order` is needed only if the dates leave it open. No game may be later than `latest`.
std::expected<PaperSheet, BadPaper> read_paper(std::string_view bytes, std::optional<DateOrder> order, Day latest);

/// `read_paper` gives the same sheet back.
std::string write_paper(const PaperSheet& sheet, Language language);

struct ImportedGame {
    std::string date{};
    Entries<std::string, int> totals{};
};
PASCH_DESCRIBE(ImportedGame, (), (date, totals))

/// The answer of `POST /api/rooms/{code}/results`.
struct ImportedResults {
    std::vector<ImportedGame> games{};  ///< All that were read, under the names that the table has for their players.
    int added = 0;  ///< How many of them the table did not have. In a preview, how many would be added.
    std::vector<std::string> new_names{};  ///< Those that become people.
    std::vector<std::string> ignored{};    ///< The headings of the columns that hold no totals.
    std::optional<int> import{};           ///< The number under which the added games can be taken out again.
};
PASCH_DESCRIBE(ImportedResults, (), (games, added, new_names, ignored, import))

/// A 400 `bad_results`.
struct BadResults : Error {
    PaperFault fault{};
    int line = 0;
    std::string cell{};
};
PASCH_DESCRIBE(BadResults, (Error), (fault, line, cell))

}  // namespace pasch::protocol
