#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "rooms/ports/notice_sender.hpp"

namespace pasch::tests {

/// Keeps what it is given, until its services answer. It takes any endpoint that begins with `https:`.
class FakeNoticeSender final : public rooms::NoticeSender {
public:
    struct Delivery {
        rooms::Notice notice;
        protocol::Subscription to;
        rooms::Tracking tracking;
    };

    std::string push_key() override { return "key"; }
    std::optional<std::string> ntfy_url() const override { return "http://ntfy.test"; }
    std::string sign_topic(const std::string& topic) const override {
        return std::to_string(std::hash<std::string>()(topic));
    }

    std::expected<void, std::string> check(const protocol::Subscription& subscription) override {
        if (subscription.address.starts_with("https:")) return {};
        return std::unexpected("That is no push service.");
    }

    void send(const rooms::Notice& notice, const protocol::Subscription& subscription,
              rooms::Tracking tracking) override {
        waiting_.push_back({notice, subscription, std::move(tracking)});
        if (on_send) on_send(waiting_.back());
    }

    /// Delivers what waits and is still wanted, unless the services are down. False if nothing was waiting.
    bool deliver() {
        if (is_down || waiting_.empty()) return false;
        for (const Delivery& delivery : std::exchange(waiting_, {})) {
            const auto& [on_answer, while_alive] = delivery.tracking;
            if (while_alive && while_alive->expired()) continue;
            delivered_.push_back(delivery);
            if (on_deliver) on_deliver(delivery);
            if (on_answer) on_answer({delivery.to.channel, protocol::SendStatus::delivered, 201}, true);
        }
        return true;
    }

    void crash() { waiting_.clear(); }

    /// All that was delivered since the last call.
    std::vector<Delivery> take() { return std::exchange(delivered_, {}); }

    bool is_down = false;
    std::function<void(const Delivery&)> on_send;
    std::function<void(const Delivery&)> on_deliver;

private:
    std::vector<Delivery> waiting_;
    std::vector<Delivery> delivered_;
};

}  // namespace pasch::tests
