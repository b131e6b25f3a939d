#include "net/websocket_connection.hpp"

#include <boost/asio/post.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <spdlog/spdlog.h>

#include "net/send_queue.hpp"
#include "net/session.hpp"

namespace pasch::net {
namespace {

namespace beast = boost::beast;
namespace websocket = beast::websocket;

/// Beast's own timeouts stay off, because they set a timer anew for every message. This has one timer, which looks
/// at the deadlines only when the earliest could be due.
class WebSocketConnection : public Connection,
                            public rooms::Client,
                            public std::enable_shared_from_this<WebSocketConnection> {
public:
    WebSocketConnection(Socket socket, Gate::Pass pass, Surroundings& surroundings)
        : stream_(std::move(socket)),
          timer_(stream_.get_executor()),
          pass_(std::move(pass)),
          around_(surroundings),
          last_heard_(now()),
          join_due_(now() + around_.gate.limits().handshake) {
        around_.admitted.push_back(*this);
        stream_.read_message_max(max_message_bytes);
        stream_.auto_fragment(false);
        stream_.control_callback([this](websocket::frame_type, beast::string_view) { on_control_frame(); });
    }

    void accept(const BeastRequest& upgrade, std::optional<rooms::RoomCode> code) {
        watch();
        stream_.async_accept(upgrade, [self = shared_from_this(), code = std::move(code)](NetError error) {
            if (error) return;
            self->is_accepted_ = true;
            self->around_.site.open_room(code, self->pass_,
                                         [self](Session::RoomOrError room) { self->begin(std::move(room)); });
        });
    }

    void send(const rooms::SharedText& text) override {
        if (closing_ || !stream_.next_layer().is_open()) return;
        const bool was_idle = queue_.empty();
        queue_.push(text);
        if (queue_.is_overfull()) {
            drop("it reads too slowly");
        } else if (was_idle) {
            write();
        }
    }

    void dismiss(std::string_view reason) override { close(websocket::close_code::policy_error, reason); }
    void shut_down() override { close(websocket::close_code::going_away, "the server is shutting down"); }

private:
    struct Closing {
        websocket::close_reason reason;
        Time due;
    };

    Time now() const { return around_.loop.now(); }

    void begin(Session::RoomOrError room) {
        if (closing_) return;
        session_.emplace(*this, pass_, std::move(room));
        if (!session_->has_room()) {
            join_due_ = now() + farewell;
            watch();
        }
        read();
    }

    void read() {
        stream_.async_read(input_, [self = shared_from_this()](NetError error, std::size_t) { self->on_read(error); });
    }

    void on_read(NetError error) {
        if (error || closing_) {
            end_session();
            if (!closing_) drop(error.message());
            return;
        }
        last_heard_ = now();
        const std::string_view text(static_cast<const char*>(input_.data().data()), input_.size());
        stream_.got_text() ? session_->receive(text, last_heard_) : session_->receive_binary(last_heard_);
        input_.clear();
        read();
    }

    void on_control_frame() {
        last_heard_ = now();
        if (pass_.has_rates() && !control_frames_.take(last_heard_)) drop("it floods with pings");
    }

    void write() {
        stream_.async_write(asio::buffer(queue_.front()),
                            [self = shared_from_this()](NetError error, std::size_t) { self->on_written(error); });
    }

    void on_written(NetError error) {
        if (error) {
            drop(error.message());
            return;
        }
        queue_.pop();
        if (!queue_.empty()) {
            write();
        } else if (closing_) {
            send_close();
        }
    }

    /// Closes in good order, once the queue is out.
    void close(websocket::close_code code, std::string_view reason) {
        if (closing_) return;
        closing_ = std::make_unique<Closing>(websocket::close_reason(code, reason), now() + farewell);
        asio::post(stream_.get_executor(), [self = shared_from_this()] { self->end_session(); });
        watch();
        if (!is_accepted_) {
            drop(reason);
        } else if (queue_.empty()) {
            send_close();
        }
    }

    void send_close() {
        stream_.async_close(closing_->reason, [self = shared_from_this()](NetError) { self->drop("it is closed"); });
    }

    /// Closes at once. The pending read then fails, which ends the session.
    void drop(std::string_view reason) {
        if (!stream_.next_layer().is_open()) return;
        spdlog::debug("A WebSocket ends: {}", reason);
        NetError ignored;
        std::ignore = stream_.next_layer().close(ignored);
    }

    void end_session() {
        if (session_) session_->end();
        session_.reset();
    }

    void watch() {
        const Duration silence = around_.gate.limits().silence;
        const bool is_quiet = now() >= last_heard_ + silence / 2;
        const Time next_look = last_heard_ + (is_quiet ? silence : silence / 2);
        const Time due = closing_ ? closing_->due : std::min(next_look, join_due_.value_or(next_look));
        if (is_quiet && !closing_) ping();
        timer_.expires_at(around_.loop.to_steady(due));
        timer_.async_wait([weak = weak_from_this()](NetError error) {
            if (const auto self = weak.lock(); self && !error) self->check_deadlines();
        });
    }

    void check_deadlines() {
        if (join_due_ && session_ && session_->has_joined()) join_due_.reset();
        if (now() >= (closing_ ? closing_->due : last_heard_ + around_.gate.limits().silence)) {
            drop("it does not answer");
        } else if (!closing_ && join_due_ && now() >= *join_due_) {
            dismiss("no room was joined");
        } else {
            watch();
        }
    }

    void ping() {
        if (!is_accepted_ || std::exchange(is_pinging_, true)) return;
        stream_.async_ping({}, [self = shared_from_this()](NetError) { self->is_pinging_ = false; });
    }

    websocket::stream<Socket, /*deflateSupported=*/false> stream_;
    SteadyTimer timer_;
    Gate::Pass pass_;
    Surroundings& around_;
    std::optional<Session> session_;
    beast::flat_buffer input_;
    SendQueue queue_;
    Allowance<rates::messages> control_frames_;

    Time last_heard_;
    std::optional<Time> join_due_;
    std::unique_ptr<Closing> closing_;
    bool is_accepted_ = false;
    bool is_pinging_ = false;
};

}  // namespace

void serve_websocket(Socket socket, const BeastRequest& upgrade, std::optional<rooms::RoomCode> code, Gate::Pass pass,
                     Surroundings& surroundings) {
    const auto connection = std::make_shared<WebSocketConnection>(std::move(socket), std::move(pass), surroundings);
    connection->accept(upgrade, std::move(code));
}

}  // namespace pasch::net
