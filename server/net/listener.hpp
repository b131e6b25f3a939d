#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "net/event_loop.hpp"
#include "net/http/site.hpp"
#include "net/limits/rate_limiter.hpp"

namespace pasch::net {

struct Endpoint {
    std::optional<Address> host{};  ///< None for every address, of IPv4 and IPv6.
    std::uint16_t port = 8080;      ///< 0 for any free one.
};

/// Accepts connections, and serves HTTP and WebSocket on them.
class Listener {
public:
    /// Throws with a message for the operator.
    Listener(const Endpoint& endpoint, EventLoop& loop, RateLimiter& limiter, Site& site);
    ~Listener();

    std::uint16_t port() const;

    /// Where the server can be opened, such as `http://192.168.1.20:8080`; on this machine first.
    std::vector<std::string> origins() const;

    /// Stops accepting, and begins to close every connection.
    void shut_down();

private:
    class Acceptor;
    std::unique_ptr<Acceptor> acceptor_;
};

/// Raises the process's limit on open files as far as it may, and returns how many connections that leaves room for.
int connections_that_fit();

}  // namespace pasch::net
