#include "clients/cli/net/network.hpp"

#include <deque>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>

#include "clients/cli/net/stream.hpp"

namespace pasch::cli {

namespace beast = boost::beast;
namespace http = beast::http;

// How Beast ends a stream. It finds these by their names.

void beast_close_socket(Stream& stream) {
    stream.close();
}

template <typename Handler>
void async_teardown(beast::role_type, Stream& stream, Handler&& handler) {
    stream.close();
    asio::post(stream.get_executor(), beast::bind_front_handler(std::forward<Handler>(handler), NetError()));
}

namespace {

constexpr std::chrono::seconds request_time{15};
constexpr std::size_t max_answer_bytes = std::size_t{64} << 10;
constexpr std::size_t max_message_bytes = std::size_t{8} << 20;
constexpr std::size_t max_unsent_messages = 64;

class BeastWebSocket final : public WebSocket, public std::enable_shared_from_this<BeastWebSocket> {
public:
    BeastWebSocket(asio::io_context& context, const Destination& destination, Listener listener)
        : socket_(context, destination.server, destination.ca_file), listener_(std::move(listener)) {
        socket_.read_message_max(max_message_bytes);
    }

    void connect(const Destination& destination) {
        socket_.next_layer().connect([self = shared_from_this(), destination](const std::string& problem) {
            problem.empty() ? self->upgrade(destination) : self->fail(problem);
        });
    }

    void send(std::string message) override {
        if (unsent_.size() == max_unsent_messages) fail("it takes no messages");
        if (is_closed_) return;
        unsent_.push_back(std::move(message));
        if (unsent_.size() == 1) write();
    }

    void close() override {
        is_closed_ = true;
        socket_.next_layer().close();
    }

private:
    void upgrade(const Destination& destination) {
        const auto upgraded = [self = shared_from_this()](NetError error) {
            if (error == beast::websocket::error::upgrade_declined) {
                self->fail("it answers with HTTP status " + std::to_string(self->answer_.result_int()));
            }
            if (!self->survives(error)) return;
            self->listener_.opened();
            self->read();
        };
        const Server& server = destination.server;
        socket_.async_handshake(answer_, server.authority, server.base_path + destination.path, upgraded);
    }

    void read() {
        socket_.async_read(buffer_, [self = shared_from_this()](NetError error, std::size_t size) {
            if (!self->survives(error)) return;
            self->listener_.received({static_cast<const char*>(self->buffer_.data().data()), size});
            self->buffer_.clear();
            self->read();
        });
    }

    void write() {
        socket_.async_write(asio::buffer(unsent_.front()), [self = shared_from_this()](NetError error, std::size_t) {
            if (!self->survives(error)) return;
            self->unsent_.pop_front();
            if (!self->unsent_.empty()) self->write();
        });
    }

    /// Whether the socket is still open after an operation that ended with `error`.
    bool survives(NetError error) {
        const bool has_hung_up = error == beast::websocket::error::closed || error == asio::error::eof ||
                                 error == asio::ssl::error::stream_truncated;
        if (error) fail(has_hung_up ? "it closed the connection" : socket_.next_layer().explain(error));
        return !is_closed_;
    }

    void fail(const std::string& reason) {
        if (is_closed_) return;
        close();
        listener_.failed(reason);
    }

    beast::websocket::stream<Stream, /*deflateSupported=*/false> socket_;
    Listener listener_;
    beast::websocket::response_type answer_;
    beast::flat_buffer buffer_;
    std::deque<std::string> unsent_;
    bool is_closed_ = false;
};

}  // namespace

std::expected<HttpAnswer, std::string> post_json(const Destination& destination, std::string body) {
    const Server& server = destination.server;
    http::request<http::string_body> request(http::verb::post, server.base_path + destination.path, 11,
                                             std::move(body));
    request.set(http::field::host, server.authority);
    request.set(http::field::content_type, "application/json");
    request.prepare_payload();

    asio::io_context context;
    Stream stream(context, server, destination.ca_file);
    beast::flat_buffer buffer(max_answer_bytes);
    http::response_parser<http::string_body> parser;
    parser.body_limit(max_answer_bytes);
    std::string problem = "it does not answer";

    const auto answered = [&](NetError error, std::size_t) { problem = error ? stream.explain(error) : ""; };
    const auto sent = [&](NetError error, std::size_t) {
        error ? answered(error, 0) : http::async_read(stream, buffer, parser, answered);
    };
    stream.connect([&](const std::string& reason) {
        if (reason.empty()) {
            http::async_write(stream, request, sent);
        } else {
            problem = reason;
        }
    });
    context.run_for(request_time);
    if (!problem.empty()) return std::unexpected(problem);
    return HttpAnswer{parser.get().result_int(), parser.get().body()};
}

std::shared_ptr<WebSocket> WebSocket::open(EventLoop& loop, const Destination& destination, Listener listener) {
    auto socket = std::make_shared<BeastWebSocket>(loop.context(), destination, std::move(listener));
    socket->connect(destination);
    return socket;
}

}  // namespace pasch::cli
