#include "protocol/http_client/client.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

#include "protocol/http_client/stream.hpp"

namespace pasch::http_client {
namespace {

namespace http = boost::beast::http;

constexpr std::uint32_t max_header_bytes = 16 << 10;
constexpr std::size_t max_body_bytes = std::size_t{64} << 10;

/// One request and its response. Whatever it waits for keeps it alive.
class Exchange : public std::enable_shared_from_this<Exchange> {
public:
    Exchange(asio::io_context& context, const Request& request, std::function<void(Result)> done)
        : stream_(context, request.target.origin, request.ca_file), done_(std::move(done)) {
        request_.method(request.body.empty() ? http::verb::get : http::verb::post);
        if (request.is_put) request_.method(http::verb::put);
        request_.target(request.target.path);
        request_.set(http::field::host, request.target.origin.authority());
        request_.set(http::field::user_agent, "Pasch");
        for (const auto& [name, value] : request.headers)
            request_.set(name, value);
        request_.keep_alive(false);
        request_.body() = request.body;
        request_.prepare_payload();

        parser_.header_limit(max_header_bytes);
        parser_.body_limit(max_body_bytes);
        parser_.skip(!request.wants_body);
    }

    void start(std::chrono::seconds time_limit) {
        stream_.connect(time_limit, [self = shared_from_this()](const std::optional<Failure>& failure) {
            failure ? self->finish(std::unexpected(*failure)) : self->write();
        });
    }

private:
    void write() {
        http::async_write(stream_, request_, [self = shared_from_this()](NetError error, std::size_t) {
            error ? self->fail(error) : self->read();
        });
    }

    void read() {
        http::async_read(stream_, buffer_, parser_, [self = shared_from_this()](NetError error, std::size_t) {
            error ? self->fail(error) : self->succeed();
        });
    }

    void succeed() {
        const auto& message = parser_.get();
        const std::string retry_after(message[http::field::retry_after]);
        finish(Response{static_cast<int>(message.result_int()), retry_after, message.body()});
    }

    void fail(NetError error) { finish(std::unexpected(stream_.explain(error))); }

    void finish(Result result) {
        stream_.close();
        done_(std::move(result));
    }

    Stream stream_;
    std::function<void(Result)> done_;
    http::request<http::string_body> request_;
    boost::beast::flat_buffer buffer_{max_body_bytes};
    http::response_parser<http::string_body> parser_;
};

}  // namespace

void send(asio::io_context& context, const Request& request, std::function<void(Result)> done) {
    std::make_shared<Exchange>(context, request, std::move(done))->start(request.time_limit);
}

Result fetch(const Request& request) {
    asio::io_context context;
    auto waiting = asio::make_work_guard(context);
    Result result;
    send(context, request, [&](Result given) {
        result = std::move(given);
        waiting.reset();
    });
    context.run();
    return result;
}

}  // namespace pasch::http_client
