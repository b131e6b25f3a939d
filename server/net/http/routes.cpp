#include "net/http/routes.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <ranges>
#include <vector>

#include <boost/algorithm/string/replace.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/parse_path.hpp>
#include <boost/url/url_view.hpp>

#include "net/http/handlers.hpp"

namespace pasch::net {
namespace {

using enum Access;

constexpr auto routes = std::to_array<Route>({
    {"GET", "/ws/{room}", anyone, open_websocket},
    {"POST", "/api/rooms", room_creators, create_room},
    {"POST", "/api/rooms/{room}/find", anyone, find_room},
    {"POST", "/api/rooms/{room}/find-all", anyone, find_all_rooms},
    {"POST", "/api/rooms/{room}/notify-all", anyone, notify_all},
    {"GET", "/api/rooms/{room}/games?from", room_visitors, send_history},
    {"GET", "/api/rooms/{room}/games/{number}", room_visitors, send_record},
    {"GET", "/api/rooms/{room}/games/{number}.csv", room_visitors, send_score_sheet},
    {"GET", "/api/rooms/{room}/games/{number}/review", room_visitors, send_review},
    {"GET", "/api/rooms/{room}/standings?from&season&rule_set", room_visitors, send_standings},
    {"GET", "/api/rooms/{room}/players/p{number}?rule_set", room_visitors, send_form},
    {"GET", "/api/rooms/{room}/results", room_visitors, send_results},
    {"POST", "/api/rooms/{room}/results", anyone, add_results, {}, protocol::max_paper_bytes},
    {"PUT", "/api/rooms/{room}/results/{number}", anyone, correct_result},
    {"DELETE", "/api/rooms/{room}/results/{number}", anyone, remove_result},
    {"DELETE", "/api/rooms/{room}/imports/{number}", anyone, undo_import},
    {"GET", "/api/rooms/{room}/daily", anyone, send_daily},
    {"GET", "/api/rooms/{room}/daily/review", anyone, send_daily_review},
    {"POST", "/api/advice", anyone, send_advice},
    {"GET", "/api/seats", anyone, read_seat_cookie},
    {"PUT", "/api/seats/spare", anyone, write_seat_cookie},

    {"GET", "/check", anyone, send_file, "index.html"},
    {"GET", "/api/check", anyone, send_approach},
    {"GET", "/healthz", anyone_unlimited, send_health},
    {"GET", "/metrics", anyone, send_metrics},
    {"POST", "/api/admin", operators, administer},
    {"GET", "/admin", anyone_if_admin_is_on, send_file, "admin.html"},
    {"GET", "/admin.html", anyone_if_admin_is_on, send_file, "admin.html"},

    // The page finds its files relative to its address, so a last slash has to go. Each location is relative too, so
    // that it holds behind any proxy.
    {"GET", "/admin/", anyone, redirect, "../admin"},
    {"GET", "/check/", anyone, redirect, "../check"},
    {"GET", "/r/{room}/", anyone, redirect, "../{room}"},
    {"GET", "/r/", anyone, redirect, "../"},
    {"GET", "/r", anyone, redirect, "./"},

    {"GET", "/", anyone, send_file, "index.html"},
    {"GET", "/r/{room}", anyone, send_file, "room.html"},
    {"GET", "/assets/{name}", anyone, send_file, "assets/{name}"},
    {"GET", "/{name}", anyone, send_file, "{name}"},
});

/// For the base path without its last slash.
constexpr Route into_base_path{"GET", "", anyone, redirect};

using Segments = std::vector<std::string>;

/// Decoded. None for a malformed path.
std::optional<Segments> segments_of(std::string_view path) {
    if (!path.starts_with('/')) return std::nullopt;
    const auto parsed = boost::urls::parse_path(path);
    if (!parsed) return std::nullopt;
    Segments segments;
    for (const boost::urls::pct_string_view segment : *parsed)
        segments.push_back(segment.decode());
    return segments;
}

/// Nothing unless the text is a whole number from 1.
std::optional<int> number_from(std::string_view text) {
    constexpr int largest = 1'000'000'000;
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool is_number = error == std::errc{} && end == text.data() + text.size();
    return is_number && number > 0 && number <= largest ? std::optional(number) : std::nullopt;
}

/// Whether a segment fits its part of a pattern, such as `games` or `p{number}`. Notes the value in `match`.
bool fits_segment(std::string_view segment, std::string_view part, RouteMatch& match) {
    const std::size_t open = part.find('{');
    if (open == std::string_view::npos) return segment == part;
    const std::string_view before = part.substr(0, open);
    const std::string_view after = part.substr(part.find('}') + 1);
    if (segment.size() <= before.size() + after.size()) return false;
    if (!segment.starts_with(before) || !segment.ends_with(after)) return false;

    const std::string_view value = segment.substr(open, segment.size() - open - after.size());
    if (part.contains("{number}")) {
        match.number = number_from(value).value_or(0);
        return match.number > 0;
    }
    if (part.contains("{room}")) match.room = protocol::RoomCode::parse(value);
    // A redirect gets the clean code. For a malformed one it gets a dash, which the page then explains.
    boost::replace_first(match.path, "{room}", match.room ? match.room->text() : "-");
    if (part.contains("{name}")) boost::replace_first(match.path, "{name}", value);
    return true;
}

bool fits(const Segments& segments, RouteMatch& match) {
    const std::string_view pattern = match.route->pattern;
    const std::string_view path = pattern.substr(0, pattern.find('?'));
    const auto fits_part = [&](std::string_view segment, auto part) {
        return fits_segment(segment, std::string_view(part.begin(), part.end()), match);
    };
    const auto is_malformed = [&](std::string_view name) {
        return match.parameter(name) && !match.number_parameter(name);
    };
    return std::ranges::equal(segments, std::views::split(path.substr(1), '/'), fits_part) &&
           (path == pattern || std::ranges::none_of(list_items(pattern.substr(path.size() + 1), '&'), is_malformed));
}

}  // namespace

std::optional<std::string> RouteMatch::parameter(std::string_view name) const {
    const auto url = boost::urls::parse_origin_form(target);
    if (!url) return std::nullopt;
    const auto found = url->params().find(name);
    return found == url->params().end() ? std::nullopt : std::optional((*found).value);
}

std::optional<int> RouteMatch::number_parameter(std::string_view name) const {
    return number_from(parameter(name).value_or(""));
}

std::string RouteMatch::location() const {
    const auto url = boost::urls::parse_origin_form(target);
    return url && url->has_query() ? path + "?" + std::string(url->encoded_query()) : path;
}

Target split_target(std::string_view target) {
    const std::size_t scheme_end = target.find("://");
    if (target.starts_with('/') || scheme_end == std::string_view::npos) return {"", std::string(target)};
    target.remove_prefix(scheme_end + 3);
    const std::string_view host = target.substr(0, target.find_first_of("/?"));
    target.remove_prefix(host.size());
    return {host, (target.starts_with('/') ? "" : "/") + std::string(target)};
}

RouteMatch route_of(std::string_view target, std::string_view base_path, std::string_view method) {
    const std::string_view path = target.substr(0, target.find('?'));
    if (path == "/healthz") base_path = {};
    if (!base_path.empty() && path == base_path) {
        const std::string last_segment(path.substr(path.rfind('/') + 1));
        return {.route = &into_base_path, .path = last_segment + "/", .target = std::string(target)};
    }
    const auto segments = path.starts_with(base_path) ? segments_of(path.substr(base_path.size())) : std::nullopt;
    if (!segments) return {};

    RouteMatch first;
    RouteMatch match{.target = std::string(target)};
    for (const Route& route : routes) {
        match = {.route = &route, .path = std::string(route.path), .target = std::move(match.target)};
        if (!fits(*segments, match)) continue;
        if (route.method == method) return match;
        if (first.route == nullptr) first = match;
        first.methods.push_back(route.method);
    }
    return first;
}

}  // namespace pasch::net
