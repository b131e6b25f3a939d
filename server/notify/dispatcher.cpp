#include "notify/dispatcher.hpp"

#include <boost/asio/post.hpp>
#include <spdlog/spdlog.h>

namespace pasch::notify {
namespace {

constexpr std::chrono::milliseconds time_to_close{500};

Instant steady_now() {
    return std::chrono::steady_clock::now();
}

std::chrono::sys_seconds calendar_now() {
    return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

}  // namespace

Dispatcher::Dispatcher(Options options, const protocol::Bytes32& push_secret, OnGone on_gone)
    : options_(std::move(options)),
      on_gone_(std::move(on_gone)),
      writer_(options_, push_secret),
      thread_([this] { run(); }) {}

Dispatcher::~Dispatcher() {
    boost::asio::post(context_, [this] { close(); });
    thread_.join();
}

void Dispatcher::post(rooms::Notice notice, protocol::Subscription subscription) {
    boost::asio::post(context_, [this, notice = std::move(notice), subscription = std::move(subscription)]() mutable {
        accept(std::move(notice), std::move(subscription));
    });
}

void Dispatcher::run() {
    const auto keep_running = boost::asio::make_work_guard(context_);
    while (!context_.stopped()) {
        try {
            context_.run();
        } catch (const std::exception& fault) {
            log_failure("its service", fault.what());
        }
    }
}

void Dispatcher::accept(rooms::Notice notice, protocol::Subscription subscription) {
    // The subscription may have been stored under other flags.
    const auto destination = destination_of(subscription, options_);
    if (!destination) {
        log_failure("its service", "the server's flags no longer allow it");
        return;
    }
    if (!queue_.add({std::move(notice), std::move(subscription), *destination}, steady_now())) {
        log_failure(destination->service, "too many are waiting");
    }
    start_what_is_due();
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
        client_.post(writer_.write(delivery, calendar_now()), [this, delivery](const Answer& answer) {
            finish(delivery, answer);
            start_what_is_due();
        });
    } catch (const std::exception& fault) {
        finish(delivery, {.fault = fault.what()});
    }
}

void Dispatcher::finish(const Delivery& delivery, const Answer& answer) {
    const Outcome outcome = outcome_of(answer, delivery.subscription.channel, calendar_now());
    queue_.finish(delivery, outcome, steady_now());
    if (outcome.verdict == Verdict::gone) {
        on_gone_(delivery.notice.room, delivery.subscription);
    } else if (outcome.verdict != Verdict::delivered) {
        const std::string reason = answer.status == 0 ? answer.fault : fmt::format("it answered {}", answer.status);
        log_failure(delivery.destination.service, reason);
    }
}

void Dispatcher::log_failure(const std::string& service, const std::string& reason) {
    if (const auto line = failures_.note(service, reason, steady_now())) spdlog::warn(*line);
}

void Dispatcher::close() {
    is_closing_ = true;
    last_call_.expires_after(time_to_close);
    last_call_.async_wait([this](boost::system::error_code) { context_.stop(); });
    start_what_is_due();
}

}  // namespace pasch::notify
