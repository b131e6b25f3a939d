#include "clients/cli/screen/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>

#include <utf8proc.h>

namespace pasch::cli {
namespace {

constexpr std::string_view replacement = "\uFFFD";

struct Character {
    std::string_view bytes;
    int width;
};

bool is_harmless(utf8proc_int32_t point) {
    const bool marks_direction = point == 0x061C || point == 0x200E || point == 0x200F;
    const bool breaks_line_or_overrides = point >= 0x2028 && point <= 0x202E;
    const bool isolates = point >= 0x2066 && point <= 0x2069;
    const bool is_control = utf8proc_category(point) == UTF8PROC_CATEGORY_CC;
    return !marks_direction && !breaks_line_or_overrides && !isolates && !is_control;
}

/// Takes the first character off `text`, and returns it as it may be shown.
Character take_character(std::string_view& text) {
    utf8proc_int32_t point = 0;
    const auto* const first = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    const utf8proc_ssize_t length = utf8proc_iterate(first, std::ssize(text), &point);
    const std::string_view bytes = text.substr(0, std::max<utf8proc_ssize_t>(length, 1));
    text.remove_prefix(bytes.size());
    if (length < 0 || !is_harmless(point)) return {replacement, 1};
    return {bytes, utf8proc_charwidth(point)};
}

std::string clipped(std::string_view text, int width) {
    std::string result;
    while (!text.empty()) {
        const Character character = take_character(text);
        width -= character.width;
        if (width < 0) break;
        result += character.bytes;
    }
    return result;
}

}  // namespace

std::string safe_text(std::string_view text, Charset charset) {
    std::string safe;
    while (!text.empty()) {
        const std::string_view bytes = take_character(text).bytes;
        safe += charset == Charset::ascii && bytes.size() > 1 ? "?" : bytes;
    }
    return safe;
}

int width_of(std::string_view text) {
    int width = 0;
    while (!text.empty())
        width += take_character(text).width;
    return width;
}

int width_of(const Line& line) {
    int width = 0;
    for (const Span& span : line)
        width += width_of(span.text);
    return width;
}

std::string left_aligned(std::string_view text, int width) {
    const std::string shown = clipped(text, width);
    return shown + std::string(std::max(0, width - width_of(shown)), ' ');
}

std::string right_aligned(std::string_view text, int width) {
    const std::string shown = clipped(text, width);
    return std::string(std::max(0, width - width_of(shown)), ' ') + shown;
}

std::string_view trimmed(std::string_view text) {
    constexpr auto blanks = std::to_array<std::string_view>({" ", "\t", "\r", "\n", "\u00A0", "\u200B", "\uFEFF"});
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view blank : blanks) {
            if (text.starts_with(blank)) text.remove_prefix(blank.size());
            if (text.ends_with(blank)) text.remove_suffix(blank.size());
        }
    }
    return text;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::vector<std::string> words_of(std::string_view text) {
    std::vector<std::string> words;
    while (!text.empty()) {
        const std::string_view word = text.substr(0, text.find_first_of(" \t,=-_"));
        if (!trimmed(word).empty()) words.push_back(lower_case(trimmed(word)));
        text.remove_prefix(std::min(word.size() + 1, text.size()));
    }
    return words;
}

std::optional<int> figure_in(std::string_view word) {
    int number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    return error == std::errc{} && end == word.data() + word.size() ? std::optional(number) : std::nullopt;
}

std::string counted(std::int64_t count, std::string_view noun) {
    return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::string environment(const char* variable) {
    const char* const value = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): nothing here sets variables
    return value == nullptr ? "" : value;
}

}  // namespace pasch::cli
