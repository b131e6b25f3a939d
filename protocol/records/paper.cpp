#include "protocol/records/paper.hpp"

#include <algorithm>
#include <charconv>
#include <set>
#include <span>
#include <sstream>

#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include "protocol/wire/names.hpp"
#include "protocol/wire/text.hpp"
#include "protocol/words/words.hpp"

namespace pasch::protocol {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t rows_before_first_game = 50;
constexpr std::size_t most_columns_in_import = 1100;
constexpr unsigned highest_total = 99'999;
constexpr Day earliest_day = 1970y / 1 / 1;

std::unexpected<BadPaper> fault_at(int line, PaperFault fault, std::string_view cell = {}) {
    constexpr std::size_t longest = 40;
    cell = cell.substr(0, longest);
    while (!is_utf8(cell))
        cell.remove_suffix(1);
    return std::unexpected(BadPaper{fault, line, std::string(cell)});
}

std::string_view cell_at(const CsvRow& row, std::size_t column) {
    return column < row.cells.size() ? std::string_view(row.cells[column]) : "";
}

bool is_blank(std::string_view cell) {
    return cell.empty() || cell == "-" || cell == "–" || cell == "—" || cell == "--";
}

/// Totals are whole, so a sign before three digits parts thousands.
std::optional<int> total_in(std::string_view cell) {
    for (const std::string_view fraction : {".00", ",00", ".0", ",0"}) {
        if (cell.ends_with(fraction)) cell.remove_suffix(fraction.size());
    }
    std::string digits(cell);
    for (const std::string_view sign : {".", ",", " ", "'", "’"}) {
        const std::size_t at = cell.find(sign);
        if (at != std::string_view::npos && at > 0 && at + sign.size() + 3 == cell.size())
            digits.erase(at, sign.size());
    }
    unsigned total = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), total);
    const bool is_total = error == std::errc{} && end == digits.data() + digits.size() && total <= highest_total;
    return is_total ? std::optional(static_cast<int>(total)) : std::nullopt;
}

std::ptrdiff_t count_totals(const CsvRow& row) {
    return std::ranges::count_if(row.cells, [](const std::string& cell) { return total_in(cell).has_value(); });
}

/// The words that a catalogue's entry lists, in all languages and any letter case.
class WordList {
public:
    explicit WordList(std::string_view decltype(Words::csv)::* entry) {
        for (std::size_t language = 0; language < names<Language>.size(); ++language) {
            std::istringstream words{std::string(words_in(static_cast<Language>(language)).csv.*entry)};
            for (std::string word; std::getline(words, word, '|');)
                keys_.insert(name_key(boost::trim_copy(word)));
        }
    }

    bool has(std::string_view text) const {
        text = text.substr(0, text.find_last_not_of(".:") + 1);
        return !text.empty() && text.size() <= max_name_bytes && keys_.contains(name_key(text));
    }

private:
    std::set<std::string> keys_;
};

/// Such as "Notes", "Winner" or "Sum", above a column or before a row.
bool heads_other_things(std::string_view heading) {
    static const WordList headings(&decltype(Words::csv)::other_headings);
    return headings.has(heading);
}

struct Layout {
    char separator = ',';
    std::size_t header = 0;  ///< Among the rows that are not empty.
    std::size_t date_column = 0;
};

/// The first game is the first row with a date and a total, and the header is the nearest row of words above it,
/// or rather one that says "Date".
std::optional<Layout> layout_with(char separator, std::string_view text) {
    const auto rows = read_csv(text, separator, rows_before_first_game);
    std::optional<std::size_t> header;
    const auto heads_dates = [](const CsvRow& row) {
        static const WordList date(&decltype(Words::csv)::date);
        return std::ranges::any_of(row.cells, [](const std::string& cell) { return date.has(cell); });
    };
    for (std::size_t index = 0; rows && index < rows->size(); ++index) {
        const CsvRow& row = (*rows)[index];
        if (row.cells.size() < 2 || row.cells.size() > most_columns_in_import) continue;
        const auto date = std::ranges::find_if(row.cells, [](const std::string& cell) { return !!read_date(cell); });
        const std::ptrdiff_t totals = count_totals(row);
        if (date != row.cells.end()) {
            if (header && totals > 0)
                return Layout{separator, *header, static_cast<std::size_t>(date - row.cells.begin())};
        } else if (2 * totals < std::ssize(row.cells) - std::ranges::count(row.cells, "") && (!header || totals == 0)) {
            if (!header || !heads_dates((*rows)[*header]) || heads_dates(row)) header = index;
        }
    }
    return std::nullopt;
}

/// If no row is a whole game, the first with two cells is taken for the header, so that the fault is found in its line.
Layout layout_of(std::string_view text) {
    constexpr std::array separators{'\t', ';', ',', '|'};
    for (const char separator : separators) {
        if (const std::optional<Layout> layout = layout_with(separator, text)) return *layout;
    }
    for (const char separator : separators) {
        const auto rows = read_csv(text, separator, rows_before_first_game).value_or(std::vector<CsvRow>{});
        const auto header = std::ranges::find_if(rows, [](const CsvRow& row) { return row.cells.size() >= 2; });
        if (header != rows.end()) return {separator, static_cast<std::size_t>(header - rows.begin())};
    }
    return {};
}

/// Reads the rows below a header.
class PaperReader {
public:
    PaperReader(const CsvRow& header, std::span<const CsvRow> rows, std::size_t date_column)
        : header_(header), rows_(rows), date_column_(date_column) {}

    std::expected<PaperSheet, BadPaper> read(std::optional<DateOrder> order, Day latest) {
        if (const auto found = find_people(); !found) return std::unexpected(found.error());
        const auto dates = read_games();
        if (!dates) return std::unexpected(dates.error());
        if (const auto dated = set_days(*dates, order, latest); !dated) return std::unexpected(dated.error());
        std::erase_if(sheet_.rows, [](const PaperRow& game) { return game.totals.empty(); });
        if (sheet_.rows.empty()) return fault_at(header_.line, PaperFault::no_games);
        if (std::ssize(sheet_.rows) > most_games_in_import) return fault_at(rows_.back().line, PaperFault::too_many);
        return std::move(sheet_);
    }

private:
    /// Returns each game's date, and the row in which that stands.
    std::expected<std::vector<std::pair<const CsvRow*, TypedDate>>, BadPaper> read_games() {
        std::vector<std::pair<const CsvRow*, TypedDate>> dates;
        for (const CsvRow& row : rows_) {
            const std::string_view date = cell_at(row, date_column_);
            if (row.cells == header_.cells) continue;
            const TypedDate typed = read_date(date);
            if (!typed && is_labelled_as_no_game(row)) continue;
            auto game = read_game(row);
            if (!game) return std::unexpected(game.error());
            if (!typed && game->totals.empty()) continue;
            if (!typed && (!date.empty() || dates.empty())) return fault_at(row.line, PaperFault::date, date);
            if (!typed && adds_up_the_games(*game)) continue;
            dates.push_back(typed ? std::pair(&row, typed) : dates.back());
            for (const auto& [person, total] : game->totals)
                sums_[person] += total;
            sheet_.rows.push_back(std::move(*game));
        }
        return dates;
    }

    /// The label stands before the totals, as in `Sum;;410;610`.
    bool is_labelled_as_no_game(const CsvRow& row) const {
        const auto first = std::ranges::find_if_not(row.cells, is_blank);
        return heads_other_things(cell_at(row, date_column_)) ||
               (first != row.cells.end() && heads_other_things(*first));
    }

    /// Below a single game, the same totals could be a second game.
    bool adds_up_the_games(const PaperRow& row) const {
        const auto is_sum = [&](const std::pair<int, int>& entry) { return sums_.at(entry.first) == entry.second; };
        return sheet_.rows.size() >= 2 && row.totals.size() >= 2 && std::ranges::all_of(row.totals, is_sum);
    }

    /// One word among totals is a slip of the pen, and so is a single word under an unknown heading.
    bool holds_notes(std::size_t column) const {
        const std::string_view heading = cell_at(header_, column);
        if (heads_other_things(heading)) return true;
        int words = 0;
        for (const CsvRow& row : rows_) {
            const std::string_view cell = cell_at(row, column);
            if (is_blank(cell) || cell == heading) continue;
            const bool has_figure_first = cell.front() >= '0' && cell.front() <= '9';
            if (total_in(cell) || (has_figure_first && !cell.contains(':') && words == 0 && !heading.empty()))
                return false;
            ++words;
        }
        return heading.empty() || words >= 2;
    }

    std::expected<void, BadPaper> find_people() {
        std::size_t columns = header_.cells.size();
        for (const CsvRow& row : rows_) {
            if (row.cells.size() > most_columns_in_import) return fault_at(row.line, PaperFault::too_many);
            columns = std::max(columns, row.cells.size());
        }
        std::set<std::string> keys;
        for (std::size_t column = 0; column < std::min(columns, most_columns_in_import); ++column) {
            const std::string_view heading = cell_at(header_, column);
            if (column == date_column_) continue;
            if (holds_notes(column)) {
                if (!heading.empty()) sheet_.ignored.emplace_back(heading);
                notes_.push_back(column);
                continue;
            }
            if (heading.empty()) {
                const CsvRow& row = *std::ranges::find_if(
                    rows_, [&](const CsvRow& each) { return total_in(cell_at(each, column)).has_value(); });
                return fault_at(row.line, PaperFault::no_name, cell_at(row, column));
            }
            const auto name = clean_name(name_in_cell(heading));
            if (!name) return fault_at(header_.line, PaperFault::name, heading);
            if (!keys.insert(name_key(*name)).second) return fault_at(header_.line, PaperFault::same_name, heading);
            sheet_.names.push_back(*name);
            people_.push_back(column);
            sums_.push_back(0);
        }
        return {};
    }

    std::expected<PaperRow, BadPaper> read_game(const CsvRow& row) const {
        static const WordList friendly(&decltype(Words::csv)::friendly);
        static const WordList ended_early(&decltype(Words::csv)::ended_early);
        PaperRow game;
        for (std::size_t person = 0; person < people_.size() && people_[person] < row.cells.size(); ++person) {
            const std::string_view cell = row.cells[people_[person]];
            if (is_blank(cell)) continue;
            const std::optional<int> total = total_in(cell);
            if (!total) return fault_at(row.line, PaperFault::total, cell);
            game.totals.emplace_back(person, *total);
        }
        for (const std::size_t column : notes_) {
            if (column >= row.cells.size()) break;
            game.is_friendly |= friendly.has(row.cells[column]);
            game.ended_early |= ended_early.has(row.cells[column]);
        }
        return game;
    }

    /// One date that can be read only one way says how all are meant.
    std::expected<void, BadPaper> set_days(std::span<const std::pair<const CsvRow*, TypedDate>> dates,
                                           std::optional<DateOrder> order, Day latest) {
        for (const auto& [row, date] : dates) {
            if (!order && !date.month_first) order = DateOrder::dmy;
            if (!order && !date.day_first) order = DateOrder::mdy;
        }
        for (std::size_t index = 0; index < dates.size(); ++index) {
            const auto& [row, date] = dates[index];
            const std::string_view cell = cell_at(*row, date_column_);
            if (!order && date.day_first != date.month_first) return fault_at(row->line, PaperFault::date_order, cell);
            const std::optional<Day> day = order == DateOrder::mdy ? date.month_first : date.day_first;
            if (!day) return fault_at(row->line, PaperFault::date, cell);
            if (*day < earliest_day || *day > latest) return fault_at(row->line, PaperFault::date_range, cell);
            sheet_.rows[index].day = *day;
        }
        return {};
    }

    const CsvRow& header_;
    std::span<const CsvRow> rows_;
    std::size_t date_column_;
    std::vector<std::size_t> people_;  ///< The column of each name.
    std::vector<std::int64_t> sums_;   ///< Of each name, over the games so far.
    std::vector<std::size_t> notes_;
    PaperSheet sheet_;
};

std::string_view cause_of(PaperFault fault) {
    switch (fault) {
        case PaperFault::encoding: return "The text is not UTF-8. Save the file as CSV UTF-8, or pick it on the page.";
        case PaperFault::quotes: return "A quotation mark opens a cell, and none closes it.";
        case PaperFault::no_games:
            return "No game was found. Put the names in one row, and below it a date and the totals for each game.";
        case PaperFault::too_many: return "An import has at most 10,000 games and 1,100 columns.";
        case PaperFault::name: return "`{}` cannot be a name: it is too long, or has signs that a name cannot have.";
        case PaperFault::same_name: return "`{}` heads two columns.";
        case PaperFault::no_name: return "The total `{}` is in a column that has no name.";
        case PaperFault::date:
            return "`{}` is no date, leaves its year open, or does not have day and month in the order of the others. "
                   "Write it as 2024-01-07.";
        case PaperFault::date_order:
            return "Does the day or the month come first in `{}`? Say so with `?dates=dmy` or `?dates=mdy`.";
        case PaperFault::date_range: return "The date `{}` is in the future, or before 1970.";
        case PaperFault::total:
            return "`{}` is no whole total from 0 to 99,999. If its column holds notes, head it Notes.";
    }
    return {};
}

}  // namespace

std::string BadPaper::message() const {
    return fmt::format("Line {}: {}", line, fmt::format(fmt::runtime(cause_of(fault)), cell));
}

std::expected<PaperSheet, BadPaper> read_paper(std::string_view bytes, std::optional<DateOrder> order, Day latest) {
    const auto decoded = decode_text(bytes);
    if (!decoded) {
        std::istringstream lines{std::string(bytes)};
        int number = 1;
        for (std::string line; std::getline(lines, line) && is_utf8(line) && !line.contains('\0');)
            ++number;
        return fault_at(number, PaperFault::encoding);
    }
    std::string_view text = *decoded;
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());

    const Layout layout = layout_of(text);
    // There is room for as many rows that are no games, such as repeated headers and sums.
    constexpr std::size_t most_rows = 2 * std::size_t{most_games_in_import};
    const auto rows = read_csv(text, layout.separator, most_rows + 1);
    if (!rows) return fault_at(rows.error(), PaperFault::quotes);
    if (rows->empty()) return fault_at(1, PaperFault::no_games);
    if (rows->size() > most_rows) return fault_at(rows->back().line, PaperFault::too_many);
    const CsvRow& header = (*rows)[layout.header];
    if (header.cells.size() > most_columns_in_import) return fault_at(header.line, PaperFault::too_many);
    if (read_date(cell_at(header, layout.date_column))) return fault_at(header.line, PaperFault::no_games);
    return PaperReader(header, std::span(*rows).subspan(layout.header + 1), layout.date_column).read(order, latest);
}

std::string write_paper(const PaperSheet& sheet, Language language) {
    const auto& words = words_in(language).csv;
    const bool has_notes =
        std::ranges::any_of(sheet.rows, [](const PaperRow& row) { return row.is_friendly || row.ended_early; });
    std::string text = fmt::format("{}{}", byte_order_mark, words.date);
    for (const std::string& name : sheet.names)
        text.append(words.separator).append(as_text_cell(name, heads_other_things(name)));
    if (has_notes) text.append(words.separator).append(words.notes);

    for (const PaperRow& row : sheet.rows) {
        std::vector<std::string> cells(sheet.names.size());
        for (const auto& [person, total] : row.totals)
            cells[person] = std::to_string(total);
        const std::string_view unless_friendly = row.ended_early ? words.ended_early : "";
        if (has_notes) cells.emplace_back(row.is_friendly ? words.friendly : unless_friendly);
        text += "\r\n" + iso_date(row.day);
        for (const std::string& cell : cells)
            text.append(words.separator).append(cell);
    }
    return text + "\r\n";
}

}  // namespace pasch::protocol
