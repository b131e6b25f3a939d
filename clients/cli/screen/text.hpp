#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Output is plain text and styles, kept apart until the terminal joins them. So no text can carry a style, or a line
// break, of its own.

namespace pasch::cli {

enum class Style : std::uint8_t { plain, bold, faint, good, bad, notice, chat };

struct Span {
    std::string text;
    Style style = Style::plain;
};

using Line = std::vector<Span>;
using Lines = std::vector<Line>;

inline Line line_of(std::string text, Style style = Style::plain) {
    return {Span{std::move(text), style}};
}

template <typename Item>
void append(std::vector<Item>& items, const std::vector<Item>& more) {
    items.insert(items.end(), more.begin(), more.end());
}

enum class Charset : std::uint8_t { utf8, ascii };

/// Replaces all that a terminal could act on: controls, changes of direction, and bytes that are not UTF-8.
std::string safe_text(std::string_view text, Charset charset = Charset::utf8);

/// In a terminal's cells.
int width_of(std::string_view text);
int width_of(const Line& line);

/// Cut or padded to exactly `width` cells.
std::string left_aligned(std::string_view text, int width);
std::string right_aligned(std::string_view text, int width);

/// Without the blanks and the byte order mark that copying and saving leave around a text.
std::string_view trimmed(std::string_view text);

/// Lowers ASCII letters only.
std::string lower_case(std::string_view text);

/// In lower case, and parted by blanks, commas, `=`, `-` or `_`.
std::vector<std::string> words_of(std::string_view text);

/// Nothing unless the whole word is a number.
std::optional<int> figure_in(std::string_view word);

/// "1 throw", "2 throws".
std::string counted(std::int64_t count, std::string_view noun);

/// Empty if the variable is not set.
std::string environment(const char* variable);

}  // namespace pasch::cli
