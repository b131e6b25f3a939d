#pragma once

#include <functional>

#include <boost/asio/post.hpp>
#include <boost/beast/core/bind_handler.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/role.hpp>

#include "net/asio.hpp"

namespace pasch::net {

/// The layer under Beast's WebSocket stream. Beast reads from the socket as usual, but what it writes (the handshake,
/// and its answers to pings, closes and bad frames) is handed whole to `relay`. The socket's owner thus has the only
/// write queue, and can put frames of its own into it without cutting into one of Beast's.
class RelayedSocket {
public:
    using executor_type = Executor;

    RelayedSocket(Socket socket, std::function<void(std::string)> relay)
        : socket_(std::move(socket)), relay_(std::move(relay)) {}

    Executor get_executor() { return socket_.get_executor(); }
    Socket& next_layer() { return socket_; }

    /// Whether Beast has relayed its last frame. The teardown is left to the owner, who knows when that is out.
    bool awaits_teardown() const { return awaits_teardown_; }

    template <typename Buffers, typename Handler>
    void async_read_some(const Buffers& buffers, Handler&& handler) {
        socket_.async_read_some(buffers, std::forward<Handler>(handler));
    }

    template <typename Buffers, typename Handler>
    void async_write_some(const Buffers& buffers, Handler&& handler) {
        relay_(boost::beast::buffers_to_string(buffers));
        asio::post(get_executor(), boost::beast::bind_front_handler(std::forward<Handler>(handler), NetError(),
                                                                    asio::buffer_size(buffers)));
    }

    template <typename Handler>
    friend void async_teardown(boost::beast::role_type, RelayedSocket& self, Handler&& handler) {
        self.awaits_teardown_ = true;
        asio::post(self.get_executor(), boost::beast::bind_front_handler(std::forward<Handler>(handler), NetError()));
    }

private:
    Socket socket_;
    std::function<void(std::string)> relay_;
    bool awaits_teardown_ = false;
};

}  // namespace pasch::net
