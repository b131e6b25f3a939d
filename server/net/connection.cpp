#include "net/connection.hpp"

#include <array>

namespace pasch::net {
namespace {

void discard_input(Socket& socket, std::shared_ptr<Connection> owner) {
    static std::array<char, max_body_bytes> never_read;  // All connections share it, and one thread.
    socket.async_read_some(asio::buffer(never_read), [&socket, owner = std::move(owner)](NetError error, std::size_t) {
        if (!error) discard_input(socket, owner);
    });
}

}  // namespace

void hang_up(Socket& socket, std::shared_ptr<Connection> owner) {
    NetError peer_has_gone;
    std::ignore = socket.shutdown(Socket::shutdown_send, peer_has_gone);
    discard_input(socket, std::move(owner));
}

}  // namespace pasch::net
