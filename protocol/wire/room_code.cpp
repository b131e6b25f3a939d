#include "protocol/wire/room_code.hpp"

#include <algorithm>

namespace pasch::protocol {
namespace {

constexpr std::string_view alphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/// Phones and word processors turn spaces and hyphens into their typographic kin.
constexpr auto separators = std::to_array<std::string_view>(
    {" ", "-", "\t", "\r", "\n", "\u00A0", "\u2010", "\u2011", "\u2013", "\u2014", "\u202F"});

char canonical(char typed) {
    const char upper = typed >= 'a' && typed <= 'z' ? static_cast<char>(typed - 'a' + 'A') : typed;
    if (upper == 'O') return '0';
    if (upper == 'I' || upper == 'L') return '1';
    return upper;
}

}  // namespace

RoomCode RoomCode::from_random(const RandomBytes& bytes, std::string prefix) {
    std::string text = std::move(prefix);
    for (const std::uint8_t byte : bytes)
        text += alphabet[byte % alphabet.size()];
    return RoomCode(text);
}

std::optional<std::string> RoomCode::parse_prefix(std::string_view typed) {
    const bool is_look_alike = typed.find_first_of("OILoil") != std::string_view::npos;
    if (typed.size() != 1 || is_look_alike || !alphabet.contains(canonical(typed.front()))) return std::nullopt;
    return std::string(1, canonical(typed.front()));
}

std::string RoomCode::tidy(std::string_view typed) {
    std::string text;
    while (!typed.empty()) {
        const auto* const separator = std::ranges::find_if(separators, [&](auto s) { return typed.starts_with(s); });
        if (separator != separators.end()) {
            typed.remove_prefix(separator->size());
            continue;
        }
        text += canonical(typed.front());
        typed.remove_prefix(1);
    }
    return text;
}

std::optional<RoomCode> RoomCode::parse(std::string_view typed) {
    const std::string text = tidy(typed);
    if (text.find_first_not_of(alphabet) != std::string::npos) return std::nullopt;
    if (text.size() != length && text.size() != length + 1) return std::nullopt;
    return RoomCode(text);
}

}  // namespace pasch::protocol
