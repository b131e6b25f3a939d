#include "notify/dispatcher.hpp"

#include <utility>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>
#include <spdlog/spdlog.h>

namespace pasch::notify {
namespace {

constexpr std::chrono::milliseconds time_to_close{500};

/// Whoever asks for a test that has to wait longer is told so at once.
constexpr std::chrono::seconds long_wait{5};

Instant steady_now() {
    return std::chrono::steady_clock::now();
}

std::chrono::sys_seconds calendar_now() {
    return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

std::string reason_for(const http_client::Result& answer) {
    if (answer) return fmt::format("it answered {}", answer->status);
    using enum http_client::Failure::Cause;
    switch (answer.error().cause) {
        case unknown_host: return "its name was not found";
        case bad_certificate: return "its certificate is bad: " + answer.error().detail;
        case timeout: return "it did not answer in time";
        default: return answer.error().detail;
    }
}

}  // namespace

Dispatcher::Dispatcher(const Options& options, const protocol::Bytes32& push_secret,
                       std::function<void(const Attempt&)> report)
    : report_(std::move(report)), writer_(options, push_secret), thread_([this] { run(); }) {}

Dispatcher::~Dispatcher() {
    boost::asio::post(context_, [this] { close(); });
    thread_.join();
}

void Dispatcher::post(Delivery delivery) {
    boost::asio::post(context_, [this, delivery = std::move(delivery)] {
        if (!queue_.add(delivery, steady_now())) {
            report_({delivery, SendStatus::throttled, "too many are waiting"});
        } else if (delivery.notice.kind == rooms::NoticeKind::test &&
                   queue_.not_before(delivery) > steady_now() + long_wait) {
            report_({delivery, SendStatus::throttled, "a test waits behind earlier notices", std::nullopt,
                     /*is_last=*/false});
        }
        start_what_is_due();
    });
}

void Dispatcher::run() {
    const auto keep_running = boost::asio::make_work_guard(context_);
    while (!context_.stopped()) {
        try {
            context_.run();
        } catch (const std::exception& fault) {
            spdlog::error("A fault in sending notices: {}", fault.what());
        }
    }
}

void Dispatcher::start_what_is_due() {
    while (const std::optional<Delivery> delivery = queue_.take(steady_now()))
        start(*delivery);

    if (is_closing_ && !queue_.is_sending()) {
        context_.stop();
    } else if (const std::optional<Instant> due = queue_.next_due()) {
        next_due_.expires_at(*due);
        next_due_.async_wait([this](boost::system::error_code cancelled) {
            if (!cancelled) start_what_is_due();
        });
    }
}

void Dispatcher::start(const Delivery& delivery) {
    try {
        http_client::Request request = writer_.write(delivery, calendar_now());
        request.wants_body = false;
        http_client::send(context_, request, [this, delivery](const http_client::Result& answer) {
            finish(delivery, answer);
            start_what_is_due();
        });
    } catch (const std::exception& fault) {
        finish(delivery, std::unexpected(http_client::Failure{.detail = fault.what()}));
    }
}

void Dispatcher::finish(const Delivery& delivery, const http_client::Result& answer) {
    const SendResult result =
        result_of(answer.value_or(http_client::Response{}), delivery.subscription.channel, calendar_now());
    const bool waits_again = queue_.finish(delivery, result, steady_now());
    const std::optional<int> status = answer ? std::optional(answer->status) : std::nullopt;
    report_({delivery, result.status, reason_for(answer), status, !waits_again});
}

void Dispatcher::close() {
    is_closing_ = true;
    close_deadline_.expires_after(time_to_close);
    close_deadline_.async_wait([this](boost::system::error_code) { context_.stop(); });
    start_what_is_due();
}

}  // namespace pasch::notify
