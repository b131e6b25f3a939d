#pragma once

// The HTTP client of both programs. Each request has a connection of its own. Certificates and names are verified, and
// no redirect is followed.

#include <chrono>
#include <cstdint>
#include <expected>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "protocol/http_client/target.hpp"

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming): Asio's name
}

namespace pasch::http_client {

/// Unless `is_put`, a POST if it has a body, and otherwise a GET.
struct Request {
    Target target{};
    std::vector<std::pair<std::string, std::string>> headers{};
    std::string body{};
    bool is_put = false;

    /// Counts from when the host's addresses are known. The system's resolver limits the time before that.
    std::chrono::seconds time_limit{10};
    bool wants_body = true;  ///< Otherwise only the response's header is read.
    std::string ca_file{};   ///< The authorities to trust; empty for the system's.
};

struct Response {
    int status = 0;
    std::string retry_after{};  ///< That header, if there was one.
    std::string body{};
};

/// Why no response came.
struct Failure {
    enum class Cause : std::uint8_t { unknown_host, refused_server_name, bad_certificate, timeout, other };

    Cause cause = Cause::other;
    std::string detail{};        ///< It quotes neither the target nor the peer, so it may be logged.
    bool was_connected = false;  ///< If not, the request has certainly not arrived.
};

using Result = std::expected<Response, Failure>;

/// Either throws, or calls back once and later, unless the context is stopped.
void send(boost::asio::io_context& context, const Request& request, std::function<void(Result)> done);

/// Waits for the result.
Result fetch(const Request& request);

}  // namespace pasch::http_client
