#include "notify/sender.hpp"

#include <utility>

#include <spdlog/spdlog.h>

#include "notify/push/encryption.hpp"

namespace pasch::notify {

Sender::Sender(Options options, protocol::Bytes32 push_secret, Post post, OnGone on_gone)
    : options_(std::move(options)), push_secret_(push_secret), post_(std::move(post)), on_gone_(std::move(on_gone)) {}

std::string Sender::push_key() {
    if (push_key_.empty()) push_key_ = to_base64url(KeyPair(push_secret_).public_key());
    return push_key_;
}

std::optional<std::string> Sender::ntfy_url() const {
    if (!options_.ntfy) return std::nullopt;
    std::string url = options_.ntfy->origin.text() + options_.ntfy->path;
    url.pop_back();
    return url;
}

std::string Sender::sign_topic(const std::string& topic) const {
    return keyed_name(push_secret_, "topic " + topic);
}

std::expected<void, std::string> Sender::check(const protocol::Subscription& subscription) {
    const auto destination = destination_of(subscription, options_);
    if (!destination) return std::unexpected(destination.error());
    if (subscription.channel == protocol::Channel::push && !keys_of(subscription)) {
        return std::unexpected("The keys are not a point on P-256 and a secret of 16 bytes, in base64url.");
    }
    return {};
}

void Sender::send(const rooms::Notice& notice, const protocol::Subscription& subscription, rooms::Tracking tracking) {
    // The subscription may have been stored under other flags.
    const auto destination = destination_of(subscription, options_);
    const Delivery delivery{notice, subscription, destination.value_or(Destination{.service = "an unlisted service"}),
                            std::move(tracking)};
    if (!destination) {
        report({delivery, SendStatus::refused, "the server's flags no longer allow it"});
        return;
    }
    if (notice.kind == rooms::NoticeKind::withdrawn && !destination->can_withdraw) return;
    try {
        if (!dispatcher_)
            dispatcher_ = std::make_unique<Dispatcher>(options_, push_secret_, std::bind_front(&Sender::report, this));
        dispatcher_->post(delivery);
    } catch (const std::exception& fault) {
        // Having no thread or file to spare must not stop the room that called.
        report({delivery, SendStatus::failed, fault.what()});
    }
}

void Sender::report(const Attempt& attempt) {
    post_([this, attempt] {
        const auto& [delivery, outcome, reason, status, is_last] = attempt;
        const protocol::ServiceAnswer answer{delivery.subscription.channel, outcome, status};
        if (outcome == SendStatus::gone) on_gone_(delivery.notice.room, delivery.subscription);
        if (delivery.tracking.on_answer) delivery.tracking.on_answer(answer, is_last);

        // An ntfy before 2.16 refuses every withdrawal, and works all the same. A test that waits has had no answer.
        if (delivery.notice.kind == rooms::NoticeKind::withdrawn ||
            (!is_last && !status && outcome == SendStatus::throttled))
            return;
        const std::string& service = delivery.destination.service;
        last_answers_[service] = {answer, service,
                                  std::chrono::floor<protocol::Duration>(std::chrono::system_clock::now()), reason};
        if (outcome == SendStatus::delivered || outcome == SendStatus::gone) return;
        if (const auto line = failures_.note(service, reason, std::chrono::steady_clock::now())) spdlog::warn(*line);
    });
}

}  // namespace pasch::notify
