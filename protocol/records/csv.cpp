#include "protocol/records/csv.hpp"

#include <algorithm>
#include <array>
#include <memory>

#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <csv.h>

namespace pasch::protocol {
namespace {

bool begins_formula(std::string_view text) {
    constexpr auto signs = std::to_array<std::string_view>({"=", "+", "-", "@", "＝", "＋", "－", "＠"});
    text.remove_prefix(std::min(text.find_first_not_of(" \"'"), text.size()));
    return std::ranges::any_of(signs, [&](std::string_view sign) { return text.starts_with(sign); });
}

bool is_separator(char sign) {
    return sign == ',' || sign == ';';
}

struct RowCollector {
    std::vector<CsvRow> rows;
    CsvRow row{1};

    static void on_cell(void* bytes, std::size_t size, void* collector) {
        std::string cell(size == 0 ? "" : static_cast<const char*>(bytes), size);
        for (const char* const blank : {"\u00A0", "\u202F", "\u2009"})
            boost::replace_all(cell, blank, " ");
        boost::trim(cell);
        static_cast<RowCollector*>(collector)->row.cells.push_back(std::move(cell));
    }

    static void on_row(int /*last_sign*/, void* collector) {
        auto& [rows, row] = *static_cast<RowCollector*>(collector);
        while (!row.cells.empty() && row.cells.back().empty())
            row.cells.pop_back();
        if (!row.cells.empty()) rows.push_back(std::move(row));
        row = {};
    }
};

}  // namespace

std::string as_text_cell(std::string_view name, bool needs_apostrophe) {
    const bool looks_like_number = name.find_first_not_of("0123456789 .,:/-%()$") == std::string_view::npos;
    std::string cell =
        needs_apostrophe || looks_like_number || begins_formula(name) || name.starts_with('\'') ? "\"'" : "\"";
    for (std::size_t at = 0; at < name.size(); ++at) {
        cell += name[at];
        if (name[at] == '"') cell += '"';
        if (is_separator(name[at]) && begins_formula(name.substr(at + 1))) cell += '\'';
    }
    return cell + '"';
}

std::string name_in_cell(std::string_view cell) {
    if (cell.starts_with('\'')) cell.remove_prefix(1);
    std::string name;
    for (std::size_t at = 0; at < cell.size(); ++at) {
        name += cell[at];
        const std::string_view rest = cell.substr(at + 1);
        if (is_separator(cell[at]) && rest.starts_with('\'') && begins_formula(rest)) ++at;
    }
    return name;
}

/// libcsv counts no lines, so it gets one at a time.
std::expected<std::vector<CsvRow>, int> read_csv(std::string_view text, char separator, std::size_t most_rows) {
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL);
    const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
    csv_set_delim(&parser, static_cast<unsigned char>(separator));

    RowCollector collector;
    for (int line = 1; !text.empty() && collector.rows.size() < most_rows; ++line) {
        std::size_t length = std::min(text.find_first_of("\r\n"), text.size() - 1) + 1;
        if (text.substr(length - 1).starts_with("\r\n")) ++length;
        if (collector.row.line == 0) collector.row.line = line;
        csv_parse(&parser, text.data(), length, RowCollector::on_cell, RowCollector::on_row, &collector);
        text.remove_prefix(length);
    }
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&parser, RowCollector::on_cell, RowCollector::on_row, &collector) != 0)
        return std::unexpected(collector.row.line);
    return std::move(collector.rows);
}

}  // namespace pasch::protocol
