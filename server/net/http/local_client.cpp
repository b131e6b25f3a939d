#include "net/http/local_client.hpp"

#include <charconv>

#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>
#include <fmt/format.h>

#include "net/asio.hpp"

namespace pasch::net {
namespace {

/// In HTTP/1.0, the body is all that follows the header.
LocalAnswer answer_in(std::string_view response) {
    constexpr std::string_view version = "HTTP/1.0 ";
    constexpr std::string_view header_end = "\r\n\r\n";
    const std::size_t body_start = response.find(header_end);
    if (!response.starts_with(version) || body_start == std::string_view::npos) return {};
    LocalAnswer answer{.body = std::string(response.substr(body_start + header_end.size()))};
    std::from_chars(response.data() + version.size(), response.data() + body_start, answer.status);
    return answer;
}

}  // namespace

std::expected<LocalAnswer, std::string> ask_local_server(const Endpoint& endpoint, std::string_view path,
                                                         std::string_view body, Duration patience) {
    const std::string request = fmt::format("{} {} HTTP/1.0\r\nContent-Length: {}\r\n\r\n{}",
                                            body.empty() ? "GET" : "POST", path, body.size(), body);
    asio::ip::address host = to_asio(endpoint.host.value_or(Address{}));
    if (host.is_unspecified()) host = asio::ip::address_v4::loopback();

    asio::io_context context;
    Socket socket(context.get_executor());
    std::string response;
    NetError unconnected = asio::error::timed_out;
    socket.async_connect({host, endpoint.port}, [&](NetError error) {
        unconnected = error;
        if (!error) asio::write(socket, asio::buffer(request), error);
        if (!error)
            asio::async_read(socket, asio::dynamic_buffer(response, max_body_bytes), [](NetError, std::size_t) {});
    });
    context.run_for(patience);
    if (unconnected) return std::unexpected(unconnected.message());
    return answer_in(response);
}

}  // namespace pasch::net
