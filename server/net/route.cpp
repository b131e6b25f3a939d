#include "net/route.hpp"

#include <algorithm>
#include <charconv>
#include <vector>

#include <boost/url/parse_path.hpp>

namespace pasch::net {
namespace {

using Kind = Route::Kind;
using Segments = std::vector<std::string>;

/// Decoded, and without the query. None for a malformed target.
std::optional<Segments> segments_of(std::string_view target) {
    const std::string_view path = target.substr(0, target.find('?'));
    if (!path.starts_with('/')) return std::nullopt;
    const auto parsed = boost::urls::parse_path(path);
    if (!parsed) return std::nullopt;
    Segments segments;
    for (const boost::urls::pct_string_view segment : *parsed)
        segments.push_back(segment.decode());
    return segments;
}

/// In the pattern, `*` stands for any one segment that is not empty.
bool matches(const Segments& segments, std::initializer_list<std::string_view> pattern) {
    return std::ranges::equal(segments, pattern, [](std::string_view segment, std::string_view wanted) {
        return wanted == "*" ? !segment.empty() : segment == wanted;
    });
}

/// The page finds its files relative to its address, so a slash after the code has to go.
Route without_last_slash(std::string_view typed_code) {
    const auto code = protocol::RoomCode::parse(typed_code);
    return code ? Route{Kind::redirect, "../" + code->text()} : Route{};
}

/// Nothing unless the text is a whole number from 1.
std::optional<int> game_number(std::string_view text) {
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size() && number > 0 ? std::optional(number)
                                                                                  : std::nullopt;
}

Route about_game(Kind kind, std::string_view typed_code, std::string_view number) {
    const std::optional<int> game = game_number(number);
    return game ? Route{.kind = kind, .room = protocol::RoomCode::parse(typed_code), .game = *game} : Route{};
}

}  // namespace

Route route_of(std::string_view target) {
    const std::optional<Segments> parsed = segments_of(target);
    if (!parsed) return {};
    const Segments& path = *parsed;

    if (path.empty()) return {Kind::file, "index.html"};
    if (matches(path, {"healthz"})) return {Kind::health};
    if (matches(path, {"ws", "*"})) return {.kind = Kind::socket, .room = protocol::RoomCode::parse(path[1])};
    if (matches(path, {"api", "rooms"})) return {Kind::new_room};
    if (matches(path, {"api", "advice"})) return {Kind::advice};
    if (matches(path, {"api", "rooms", "*", "games", "*", "review"})) return about_game(Kind::review, path[2], path[4]);
    if (matches(path, {"r", "*"})) return {Kind::file, "room.html"};
    if (matches(path, {"r", "*", ""})) return without_last_slash(path[1]);
    if (matches(path, {"assets", "*"})) return {Kind::file, "assets/" + path[1]};
    if (matches(path, {"*"})) return {Kind::file, path[0]};
    return {};
}

}  // namespace pasch::net
