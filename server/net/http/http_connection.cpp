#include <array>
#include <optional>

#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/span_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>
#include <fmt/chrono.h>
#include <fmt/format.h>

#include "net/http/handlers.hpp"
#include "net/websocket/websocket_connection.hpp"

namespace pasch::net {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;

using BeastResponse = http::response<http::span_body<const char>>;

/// Nothing if the peer has gone or was too slow.
std::optional<HttpResponse> answer_to_unreadable(NetError error, std::size_t body_limit) {
    if (error == http::error::body_limit) {
        return failure({ErrorCode::too_large, fmt::format("The body is longer than {} bytes.", body_limit)});
    }
    if (error == http::error::header_limit || error == http::error::buffer_overflow) {
        HttpResponse response =
            failure({ErrorCode::too_large, fmt::format("The header is longer than {} bytes.", max_header_bytes)});
        response.status = static_cast<int>(http::status::request_header_fields_too_large);
        return response;
    }
    const bool is_about_http = error.category() == make_error_code(http::error::bad_method).category();
    if (!is_about_http || error == http::error::end_of_stream || error == http::error::partial_message)
        return std::nullopt;
    return failure({ErrorCode::bad_message, fmt::format("This is not an HTTP request: {}.", error.message())});
}

/// A proxy may add a header of its own, after one that the client made up.
std::string forwarded_for(const BeastRequest& request) {
    std::string hops;
    for (auto [field, end] = request.equal_range("X-Forwarded-For"); field != end; ++field) {
        hops += hops.empty() ? "" : ",";
        hops += field->value();
    }
    return hops;
}

bool has_mark_of_proxy(const BeastRequest& request) {
    constexpr std::array marks{"X-Forwarded-For",
                               "X-Forwarded-Host",
                               "X-Forwarded-Proto",
                               "Forwarded",
                               "X-Real-IP",
                               "CF-Connecting-IP",
                               "Via"};
    return std::ranges::any_of(marks, [&](const char* name) { return request.count(name) > 0; });
}

/// The result borrows the body.
BeastResponse to_beast(const HttpResponse& response, const BeastRequest& request, bool keep_alive) {
    const std::string_view body = response.body.empty() ? response.static_body : response.body;
    BeastResponse message(static_cast<http::status>(response.status), request.version());
    message.set(http::field::content_type, response.content_type);
    message.set(http::field::cache_control, response.cache_control);
    message.set(http::field::date, fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(std::time(nullptr))));
    message.set("Referrer-Policy", "no-referrer");
    message.set("X-Content-Type-Options", "nosniff");
    message.set("X-Robots-Tag", "noindex");
    for (const auto& [name, value] : response.headers)
        message.set(name, value);
    message.keep_alive(keep_alive);
    message.content_length(response.document ? response.document->size() : body.size());
    if (request.method() != http::verb::head) message.body() = {body.data(), body.size()};
    return message;
}

class HttpConnection : public Connection, public std::enable_shared_from_this<HttpConnection> {
public:
    HttpConnection(Socket socket, const Address& peer, std::expected<RateLimiter::Pass, Error> pass,
                   ConnectionContext& context)
        : socket_(std::move(socket)),
          timer_(socket_.get_executor()),
          peer_(peer),
          pass_(std::move(pass)),
          context_(context) {
        (pass_ ? context_.admitted : context_.refused).push_back(*this);
    }

    void read() {
        parser_.emplace();
        parser_->header_limit(max_header_bytes);
        parser_->body_limit(std::numeric_limits<std::uint64_t>::max());  // Until the route is known.
        close_after(pass_ ? context_.limiter.limits().handshake : closing_time);
        http::async_read_header(socket_, input_, *parser_,
                                [self = shared_from_this()](NetError error, std::size_t) { self->on_header(error); });
    }

    void shut_down() override {
        NetError ignored;
        std::ignore = socket_.close(ignored);
    }

private:
    void close_after(Duration time) {
        timer_.expires_after(time);
        timer_.async_wait([weak = weak_from_this()](NetError error) {
            if (const auto self = weak.lock(); self && !error) self->shut_down();
        });
    }

    void on_header(NetError error) {
        constexpr std::string_view go_on = "HTTP/1.1 100 Continue\r\n\r\n";
        constexpr unsigned http_1_1 = 11;
        const BeastRequest& request = parser_->get();
        if (!error && !parser_->is_done()) {
            const Route* const route = route_in(request).route;
            body_limit_ = route == nullptr || !pass_ ? max_body_bytes : route->body_limit;
            parser_->body_limit(body_limit_);
            if (parser_->content_length().value_or(0) > body_limit_) error = http::error::body_limit;
        }
        if (error || parser_->is_done()) {
            on_read(error);
        } else if (request.version() >= http_1_1 && beast::iequals(request[http::field::expect], "100-continue")) {
            asio::async_write(socket_, asio::buffer(go_on),
                              [self = shared_from_this()](NetError, std::size_t) { self->read_body(); });
        } else {
            read_body();
        }
    }

    void read_body() {
        http::async_read(socket_, input_, *parser_,
                         [self = shared_from_this()](NetError error, std::size_t) { self->on_read(error); });
    }

    void on_read(NetError error) {
        close_after(context_.limiter.limits().silence);
        if (!error && pass_) {
            pass_ =
                context_.limiter.pass_on(std::move(*pass_), peer_, forwarded_for(parser_->get()), context_.loop.now());
        }
        if (error) {
            if (auto response = answer_to_unreadable(error, body_limit_))
                write(std::move(*response), /*keep_alive=*/false);
        } else if (!pass_) {
            write(failure(pass_.error()), /*keep_alive=*/false);
        } else if (const work::Payers payers{.address = pass_->for_http()}; payers.are_busy()) {
            context_.scheduler.defer(payers, [self = shared_from_this()] { self->serve(self->parser_->get()); });
        } else {
            serve(parser_->get());
        }
    }

    static std::string_view method_of(const BeastRequest& request) {
        return request.method() == http::verb::head ? "GET" : request.method_string();
    }

    RouteMatch route_in(const BeastRequest& request) const {
        return route_of(split_target(request.target()).path_and_query, context_.site.options.base_path,
                        method_of(request));
    }

    void serve(const BeastRequest& request) {
        const work::Meter::Scope charged(pass_->meter(), {.address = pass_->for_http()});
        const Target target = split_target(request.target());
        RouteMatch match = route_in(request);
        const bool is_unlimited = match.route != nullptr && match.route->access == Access::anyone_unlimited;
        if (!is_unlimited && !pass_->may_request(context_.loop.now())) {
            write(failure({ErrorCode::rate_limited, "Your address sends too many requests."}), /*keep_alive=*/false);
            return;
        }
        if (match.route != nullptr && match.route->handler == open_websocket && beast::websocket::is_upgrade(request)) {
            serve_websocket(std::move(socket_), request, std::move(match.room), std::move(*pass_), context_);
            return;
        }
        const HttpRequest plain{
            .method = method_of(request),
            .host = target.host.empty() ? std::string_view(request[http::field::host]) : target.host,
            .source = source_of(request),
            .origin = request[http::field::origin],
            .forwarded_proto = request["X-Forwarded-Proto"],
            .accept_encoding = request[http::field::accept_encoding],
            .accept_language = request[http::field::accept_language],
            .cookies = request[http::field::cookie],
            .authorization = request[http::field::authorization],
            .body = request.body(),
        };
        const auto respond = [self = shared_from_this()](HttpResponse response) {
            self->write(std::move(response), self->parser_->get().keep_alive());
        };
        answer({context_.site, std::move(match), plain, *pass_, respond});
    }

    Source source_of(const BeastRequest& request) const {
        using enum protocol::Proxy;
        const TrustedProxies& proxies = context_.limiter.proxies();
        const std::string hops = forwarded_for(request);
        NetError closed;
        Source source{proxies.client_of(peer_, hops), from_asio(socket_.local_endpoint(closed).address())};
        if (!has_mark_of_proxy(request)) return source;
        const protocol::Proxy naming_hops = proxies.contains(peer_) ? trusted : untrusted;
        source.proxy = hops.empty() ? silent : naming_hops;
        return source;
    }

    void write(HttpResponse response, bool keep_alive) {
        if (response.refusal) context_.site.metrics.count_refusal(*response.refusal);
        response_ = std::move(response);
        output_ = to_beast(response_, parser_->get(), keep_alive);
        bytes_to_come_ =
            response_.document && parser_->get().method() != http::verb::head ? response_.document->size() : 0;
        http::async_write(socket_, output_, [self = shared_from_this(), keep_alive](NetError error, std::size_t) {
            self->on_written(error, keep_alive);
        });
    }

    void on_written(NetError error, bool keep_alive) {
        const work::Meter::Scope charged(context_.limiter.meter(), {.address = pass_ ? pass_->for_http() : nullptr});
        const std::string_view piece = !error && bytes_to_come_ > 0 ? response_.document->next_piece() : "";
        if (!piece.empty()) {
            bytes_to_come_ -= piece.size();
            close_after(context_.limiter.limits().silence);
            asio::async_write(socket_, asio::buffer(piece),
                              [self = shared_from_this(), keep_alive](NetError failed, std::size_t) {
                                  self->on_written(failed, keep_alive);
                              });
            return;
        }
        response_ = {};
        if (error || bytes_to_come_ > 0) return;
        keep_alive ? read() : finish();
    }

    void finish() {
        close_after(closing_time);
        hang_up(socket_, shared_from_this());
    }

    Socket socket_;
    SteadyTimer timer_;
    Address peer_;
    std::expected<RateLimiter::Pass, Error> pass_;
    ConnectionContext& context_;
    std::size_t body_limit_ = max_body_bytes;
    beast::flat_buffer input_{max_header_bytes + max_body_bytes};
    std::optional<http::request_parser<http::string_body>> parser_;
    HttpResponse response_;
    BeastResponse output_;
    std::size_t bytes_to_come_ = 0;  ///< Of the response's document.
};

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

void serve_http(Socket socket, const Address& peer, std::expected<RateLimiter::Pass, Error> pass,
                ConnectionContext& context) {
    std::make_shared<HttpConnection>(std::move(socket), peer, std::move(pass), context)->read();
}

}  // namespace pasch::net
