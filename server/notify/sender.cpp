#include "notify/sender.hpp"

#include <spdlog/spdlog.h>

#include "notify/dispatcher.hpp"
#include "notify/encryption.hpp"
#include "notify/guard.hpp"

namespace pasch::notify {

Sender::Sender(Options options, protocol::Bytes32 push_secret, OnGone on_gone)
    : options_(std::move(options)), push_secret_(push_secret), on_gone_(std::move(on_gone)) {}

Sender::~Sender() = default;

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

std::expected<void, std::string> Sender::check(const protocol::Subscription& subscription) {
    const auto destination = destination_of(subscription, options_);
    if (!destination) return std::unexpected(destination.error());
    if (subscription.channel == protocol::Channel::push && !keys_of(subscription)) {
        return std::unexpected("The keys are not a point on P-256 and a secret of 16 bytes, in base64url.");
    }
    return {};
}

void Sender::send(const rooms::Notice& notice, const protocol::Subscription& subscription) {
    try {
        if (!dispatcher_) dispatcher_ = std::make_unique<Dispatcher>(options_, push_secret_, on_gone_);
        dispatcher_->post(notice, subscription);
    } catch (const std::exception& fault) {
        // Having no thread or file to spare must not stop the room that called.
        const auto line = failures_.note("its service", fault.what(), std::chrono::steady_clock::now());
        if (line) spdlog::warn(*line);
    }
}

}  // namespace pasch::notify
