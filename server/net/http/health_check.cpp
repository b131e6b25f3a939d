#include "net/http/health_check.hpp"

#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>
#include <fmt/format.h>

#include "net/asio.hpp"

namespace pasch::net {

std::expected<void, std::string> check_health(const Endpoint& endpoint) {
    constexpr auto patience = std::chrono::seconds(4);
    constexpr std::string_view request = "GET /healthz HTTP/1.0\r\n\r\n";
    constexpr std::string_view healthy = "HTTP/1.0 200";

    asio::ip::address host = to_asio(endpoint.host.value_or(Address{}));
    if (host.is_unspecified()) host = asio::ip::address_v4::loopback();
    asio::io_context context;
    Socket socket(context.get_executor());
    std::string status(healthy.size(), ' ');
    NetError outcome = asio::error::timed_out;
    socket.async_connect({host, endpoint.port}, [&](NetError error) {
        if (!error) asio::write(socket, asio::buffer(request), error);
        if (error) {
            outcome = error;
            return;
        }
        asio::async_read(socket, asio::buffer(status), [&](NetError read_error, std::size_t) { outcome = read_error; });
    });
    context.run_for(patience);

    if (outcome)
        return std::unexpected(fmt::format("No server answers on port {}: {}.", endpoint.port, outcome.message()));
    if (status != healthy) return std::unexpected("The server answers, but is not healthy. Its log says why.");
    return {};
}

}  // namespace pasch::net
