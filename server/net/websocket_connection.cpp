#include "net/websocket_connection.hpp"

#include <boost/asio/post.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <spdlog/spdlog.h>

#include "net/relayed_socket.hpp"
#include "net/send_queue.hpp"
#include "net/session.hpp"
#include "net/watchdog.hpp"

namespace pasch::net {
namespace {

namespace beast = boost::beast;
namespace websocket = beast::websocket;

/// Beast reads, and speaks the protocol's control frames. Messages go to the socket past it, which takes a twelfth off
/// the CPU for a move. Beast's own timeouts stay off, because they set a timer anew for every message.
class WebSocketConnection : public Connection,
                            public rooms::Client,
                            public std::enable_shared_from_this<WebSocketConnection> {
public:
    WebSocketConnection(Socket socket, Gate::Pass pass, Surroundings& surroundings)
        : stream_(std::move(socket), [this](std::string bytes) { write(rooms::share(std::move(bytes))); }),
          timer_(stream_.get_executor()),
          pass_(std::move(pass)),
          around_(surroundings),
          queue_(around_.queued_bytes),
          watchdog_(around_.gate.limits(), now()) {
        around_.admitted.push_back(*this);
        stream_.read_message_max(max_message_bytes);
        stream_.control_callback([this](websocket::frame_type, beast::string_view) { on_control_frame(); });
    }

    void accept(const BeastRequest& upgrade, std::optional<rooms::RoomCode> code) {
        NetError is_closed_already;
        std::ignore = socket().non_blocking(true, is_closed_already);
        watch();
        stream_.async_accept(upgrade, [self = shared_from_this(), code = std::move(code)](NetError error) {
            if (error) return;
            self->is_accepted_ = true;
            self->open(code);
        });
    }

    void send(const rooms::SharedText& text) override {
        if (!is_closing_ && stream_.is_open()) write(around_.framer.frame(text));
    }

    void dismiss(std::string_view reason) override { close(websocket::close_code::policy_error, reason); }
    void shut_down() override { close(websocket::close_code::going_away, "the server is shutting down"); }

private:
    Time now() const { return around_.loop.now(); }
    Socket& socket() { return stream_.next_layer().next_layer(); }

    void open(const std::optional<rooms::RoomCode>& code) {
        auto opened = [self = shared_from_this(), code](Session::RoomOrError room) {
            if (!room && room.error().code == ErrorCode::room_damaged)
                spdlog::error("Room {} is damaged.", code->text());
            self->begin(std::move(room));
        };
        if (code) {
            around_.site.directory().open(*code, std::move(opened));
        } else {
            opened(std::unexpected(explain(rooms::StoreFault::not_found)));
        }
    }

    void begin(Session::RoomOrError room) {
        if (is_closing_) return;
        session_.emplace(*this, pass_, std::move(room), now());
        if (session_->is_turned_away()) {
            watchdog_.expect_no_join(now());
            watch();
        }
        read();
    }

    void read() {
        stream_.async_read(input_, [self = shared_from_this()](NetError error, std::size_t) { self->on_read(error); });
    }

    void on_read(NetError error) {
        if (error || is_closing_) {
            end_session();
            if (!is_closing_) drop(error.message());
            return;
        }
        const Time time = now();
        watchdog_.note_heard(time);
        const std::string_view text(static_cast<const char*>(input_.data().data()), input_.size());
        const auto refusal = stream_.got_text() ? session_->receive(text, time) : session_->receive_binary(time);
        if (refusal) around_.site.metrics().count_refusal(*refusal);
        input_.clear();
        read();
    }

    void on_control_frame() {
        watchdog_.note_heard(now());
        if (pass_.has_rates() && !control_frames_.take(now())) drop("it floods with pings");
    }

    void write(rooms::SharedText frame) {
        if (!socket().is_open()) return;
        const bool was_idle = queue_.empty();
        queue_.push(std::move(frame));
        if (queue_.is_overfull()) {
            drop("it reads too slowly");
        } else if (was_idle) {
            flush();
        }
    }

    /// Writes what the kernel takes now, and the rest when it has room again.
    void flush() {
        NetError error;
        while (!queue_.empty() && !error) {
            const std::size_t bytes = socket().write_some(asio::buffer(queue_.front()), error);
            if (queue_.consume(bytes)) watchdog_.note_frame_written();
        }
        if (error == asio::error::would_block) {
            watchdog_.note_write_blocked(now());
            socket().async_wait(Socket::wait_write, [self = shared_from_this()](NetError) { self->flush(); });
        } else if (error) {
            drop(error.message());
        }
    }

    /// Closes in good order, behind what is queued.
    void close(websocket::close_code code, std::string_view reason) {
        if (std::exchange(is_closing_, true)) return;
        watchdog_.note_closing(now());
        asio::post(stream_.get_executor(), [self = shared_from_this()] { self->end_session(); });
        watch();
        if (is_accepted_) {
            stream_.async_close({code, reason}, [self = shared_from_this()](NetError) { self->drop("it is closed"); });
        } else {
            drop(reason);
        }
    }

    /// Closes at once. The pending read then fails, which ends the session.
    void drop(std::string_view reason) {
        queue_.clear();
        if (!socket().is_open()) return;
        spdlog::debug("A WebSocket ends: {}", reason);
        NetError ignored;
        std::ignore = socket().close(ignored);
    }

    void end_session() {
        if (session_) session_->end();
        session_.reset();
    }

    void watch() {
        timer_.expires_at(around_.loop.to_steady(watchdog_.next_look(now())));
        timer_.async_wait([weak = weak_from_this()](NetError error) {
            if (const auto self = weak.lock(); self && !error) self->check_deadlines();
        });
    }

    void check_deadlines() {
        if (session_ && session_->has_joined()) watchdog_.note_joined();
        switch (watchdog_.verdict(now())) {
            case Watchdog::Verdict::drop: drop("it does not answer"); return;
            case Watchdog::Verdict::dismiss: dismiss("no room was joined"); return;
            case Watchdog::Verdict::ping: ping(); break;
            case Watchdog::Verdict::fine: break;
        }
        watch();
    }

    void ping() {
        if (!is_accepted_ || std::exchange(is_pinging_, true)) return;
        stream_.async_ping({}, [self = shared_from_this()](NetError) { self->is_pinging_ = false; });
    }

    websocket::stream<RelayedSocket, /*deflateSupported=*/false> stream_;
    SteadyTimer timer_;
    Gate::Pass pass_;
    Surroundings& around_;
    std::optional<Session> session_;
    beast::flat_buffer input_;
    SendQueue queue_;
    Allowance<rates::messages> control_frames_;

    Watchdog watchdog_;
    bool is_accepted_ = false;
    bool is_closing_ = false;
    bool is_pinging_ = false;
};

}  // namespace

void serve_websocket(Socket socket, const BeastRequest& upgrade, std::optional<rooms::RoomCode> code, Gate::Pass pass,
                     Surroundings& surroundings) {
    const auto connection = std::make_shared<WebSocketConnection>(std::move(socket), std::move(pass), surroundings);
    connection->accept(upgrade, std::move(code));
}

}  // namespace pasch::net
