#pragma once

#include <chrono>
#include <cstddef>
#include <deque>
#include <functional>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>

namespace pasch::cli {

namespace asio = boost::asio;
using NetError = boost::system::error_code;

/// Connects to whichever of a host's addresses answers first. As in RFC 8305, each gets a head start on the next, and
/// may still answer after it. It dials once, and the callback has to keep it alive.
class Dialer {
public:
    using Tcp = asio::ip::tcp;
    using Socket = asio::basic_stream_socket<Tcp, asio::io_context::executor_type>;
    using Done = std::function<void(NetError)>;

    /// The connection ends up in `socket`.
    explicit Dialer(Socket& socket) : socket_(socket), timer_(socket.get_executor()) {}

    /// `addresses` is not empty. If all fail, `done` gets the last error. It is not called after `stop`.
    void dial(const Tcp::resolver::results_type& addresses, const Done& done) {
        untried_.assign(addresses.begin(), addresses.end());
        try_next(done);
    }

    void stop() {
        is_over_ = true;
        timer_.cancel();
        NetError ignored;
        for (Socket& attempt : attempts_)
            std::ignore = attempt.close(ignored);
    }

private:
    static constexpr std::chrono::milliseconds head_start{250};

    void try_next(const Done& done) {
        if (is_over_ || untried_.empty()) return;
        Socket& attempt = attempts_.emplace_back(socket_.get_executor());
        attempt.async_connect(untried_.front(),
                              [this, &attempt, done](NetError error) { settle(attempt, error, done); });
        untried_.pop_front();
        timer_.expires_after(head_start);
        timer_.async_wait([this, done](NetError cancelled) {
            if (!cancelled) try_next(done);
        });
    }

    void settle(Socket& attempt, NetError error, const Done& done) {
        if (is_over_) return;
        if (!error) {
            socket_ = std::move(attempt);
        } else if (++failures_ < attempts_.size() + untried_.size()) {
            try_next(done);
            return;
        }
        stop();
        done(error);
    }

    Socket& socket_;
    asio::steady_timer timer_;
    std::deque<Tcp::endpoint> untried_;
    std::deque<Socket> attempts_;
    std::size_t failures_ = 0;
    bool is_over_ = false;
};

}  // namespace pasch::cli
