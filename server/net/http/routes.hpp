#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "net/limits/limits.hpp"
#include "protocol/wire/room_code.hpp"

namespace pasch::net {

struct Call;

/// Who may use a route. `answer` checks this before it calls the handler.
enum class Access : std::uint8_t {
    anyone,
    anyone_unlimited,       ///< The request does not count against the sender's rate.
    anyone_if_admin_is_on,  ///< Without `--admin-password`, the route does not exist.
    room_creators,          ///< Those who may open a table; see `Creators`.
    room_visitors,          ///< Those whom the door of the pattern's `{room}` lets in.
    operators,              ///< Those who know the `--admin-password`, and the commands on this machine.
};

/// A row of the table in routes.cpp.
struct Route {
    std::string_view method;  ///< `GET` includes `HEAD`.

    /// `{room}` and `{name}` match any segment that is not empty, and `{number}` a whole number from 1. The parameters
    /// after a `?` may be left out, but have to be such numbers.
    std::string_view pattern;
    Access access;
    void (*handler)(const Call&);

    /// A file of the page, or where a redirect leads. It may repeat the pattern's `{room}` or `{name}`.
    std::string_view path{};
    std::size_t body_limit = max_body_bytes;
};

/// A request's route, and the values of its pattern.
struct RouteMatch {
    const Route* route = nullptr;              ///< Null if there is none.
    std::optional<protocol::RoomCode> room{};  ///< None also if the code is malformed.
    int number = 0;
    std::string path{};                       ///< The route's, with the values filled in.
    std::string target{};                     ///< The request's path and query.
    std::vector<std::string_view> methods{};  ///< If the request's is none of them: those that this path takes.

    std::optional<std::string> parameter(std::string_view name) const;
    std::optional<int> number_parameter(std::string_view name) const;

    /// For a redirect: `path`, and the request's query unless that is malformed.
    std::string location() const;
};

struct Target {
    std::string_view host;  ///< Empty unless the target was a whole URL, as proxies may send it.
    std::string path_and_query;
};

Target split_target(std::string_view target);

/// The first route that fits the target and the method, or else the first that fits the target. `base_path` is empty,
/// or like `/pasch`. Outside it there is only `/healthz`.
RouteMatch route_of(std::string_view target, std::string_view base_path = {}, std::string_view method = "GET");

}  // namespace pasch::net
