#include "protocol/records/typed_date.hpp"

#include <algorithm>
#include <cctype>
#include <span>
#include <sstream>
#include <vector>

#include <boost/algorithm/string/split.hpp>
#include <date/date.h>

#include "protocol/wire/names.hpp"
#include "protocol/wire/text.hpp"
#include "protocol/words/words.hpp"

namespace pasch::protocol {
namespace {

constexpr std::size_t longest_date = 60;

// Dots always have the day first. The words of a date are parted by single spaces before these are tried.
constexpr std::array plain_formats{"%Y-%m-%d", "%d.%m.%y", "%d.%m.%Y", "%Y/%m/%d", "%Y.%m.%d",
                                   "%d %b %y", "%d %b %Y", "%b %d %y", "%b %d %Y"};
constexpr std::array day_first_formats{"%d/%m/%y", "%d/%m/%Y", "%d-%m-%y", "%d-%m-%Y"};
constexpr std::array month_first_formats{"%m/%d/%y", "%m/%d/%Y", "%m-%d-%y", "%m-%d-%Y"};

bool is_letter(char sign) {
    return std::isalpha(static_cast<unsigned char>(sign)) != 0 || static_cast<unsigned char>(sign) >= 0x80;
}

/// From 1. Three letters of a month's name are enough, unless they begin another month too.
std::optional<unsigned> month_called(std::string_view word) {
    static const auto spellings = [] {
        std::vector<std::pair<std::string, unsigned>> all;
        for (std::size_t language = 0; language < names<Language>.size(); ++language) {
            std::istringstream months{std::string(words_in(static_cast<Language>(language)).csv.months)};
            unsigned month = 1;
            for (std::string list; std::getline(months, list, '|'); ++month) {
                std::istringstream words(list);
                for (std::string each; words >> each;)
                    all.emplace_back(name_key(each), month);
            }
        }
        return all;
    }();
    if (word.size() < 3) return std::nullopt;
    const std::string key = name_key(word);
    std::optional<unsigned> found;
    for (const auto& [spelling, month] : spellings) {
        if (!spelling.starts_with(key)) continue;
        if (found && found != month) return std::nullopt;
        found = month;
    }
    return found;
}

/// Without a time and without words, but for a month's name, which becomes the English one.
std::string date_part_of(std::string_view cell) {
    if (const std::size_t colon = cell.find(':'); colon != std::string_view::npos)
        cell = cell.substr(0, cell.find_last_of(" T", colon));
    std::string text;
    bool has_month = false;
    for (std::string_view::iterator at = cell.begin(); at != cell.end();) {
        const std::string_view::iterator end = std::find_if_not(at, cell.end(), is_letter);
        if (end == at) {
            text += *at++;
            continue;
        }
        const bool is_weekday =
            at == cell.begin() &&
            std::ranges::count_if(cell, [](char sign) { return sign == '.' || sign == '/' || sign == '-'; }) >= 2 &&
            std::none_of(end, cell.end(), is_letter);
        const std::optional<unsigned> month = is_weekday ? std::nullopt : month_called({at, end});
        if (month) text += date::format(" %b ", date::month(*month));
        has_month |= month.has_value();
        at = end;
    }
    std::vector<std::string> parts;
    boost::split(parts, text,
                 [&](char sign) { return sign == ' ' || sign == ',' || (has_month && std::ispunct(sign) != 0); });
    text.clear();
    for (const std::string& part : parts) {
        if (!part.empty() && part != ".") text += (has_month && !text.empty() ? " " : "") + part;
    }
    return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

std::optional<Day> parse_day(const std::string& text, std::span<const char* const> formats) {
    for (const char* const format : formats) {
        std::istringstream stream(text);
        date::year_month_day day{};
        date::from_stream(stream, format, day);
        if (stream && stream.peek() == EOF && day.year() >= date::year(1000))
            return Day(date::sys_days(day).time_since_epoch());
    }
    return std::nullopt;
}

}  // namespace

TypedDate read_date(std::string_view cell) {
    const auto is_digit = [](char sign) { return sign >= '0' && sign <= '9'; };
    if (cell.size() > longest_date || std::ranges::count_if(cell, is_digit) < 3) return {};
    const std::string text = date_part_of(cell);
    if (const std::optional<Day> day = parse_day(text, plain_formats)) return {day, day};
    // In `24-01-07`, the year could come first or last.
    const bool has_three_pairs = text.size() == 8 && text[2] == '-' && text[5] == '-';
    if (has_three_pairs && parse_day(text, std::array{"%y-%m-%d"})) return {};
    return {parse_day(text, day_first_formats), parse_day(text, month_first_formats)};
}

}  // namespace pasch::protocol
