#pragma once

#include <chrono>
#include <cstdint>
#include <list>
#include <map>
#include <optional>
#include <string>

#include "notify/destination.hpp"
#include "protocol/http_client/client.hpp"
#include "rooms/ports/notice_sender.hpp"

namespace pasch::notify {

using Instant = std::chrono::steady_clock::time_point;

/// docs/limits.md states these.
struct QueueLimits {
    int waiting_per_service = 2000;
    int waiting_for_test = 50;  ///< Lower, since anyone can ask for a test notice.
    int waiting_per_subscription = 50;
    int connections = 16;
    int connections_per_service = 4;

    std::chrono::seconds spacing{1};  ///< Between two requests for one subscription.
    int burst = 20;                   ///< After this many, a subscription gets one request every `long_run_spacing`.
    std::chrono::seconds long_run_spacing{15};

    int tries = 8;
    std::chrono::seconds first_back_off{1};
    int back_off_factor = 4;

    /// A 429 may be meant for one subscription alone, so it holds up the rest of its service only this long.
    std::chrono::seconds longest_service_pause{10};
};

/// One notice on its way to one subscription.
struct Delivery {
    rooms::Notice notice;
    protocol::Subscription subscription{};
    Destination destination{};
    rooms::Tracking tracking{};
    Instant as_of{};  ///< When the notice's `time_left` was true.
    int tries = 0;

    bool is_wanted() const { return !tracking.while_alive || !tracking.while_alive->expired(); }
};

using protocol::SendStatus;

struct SendResult {
    SendStatus status{};
    std::chrono::seconds retry_after{};  ///< What the service asks for, up to an hour.
};

/// A response with the status 0 stands for none.
SendResult result_of(const http_client::Response& response, protocol::Channel channel, std::chrono::sys_seconds now);

/// Decides what is sent when. It has no clock and does no I/O.
class Queue {
public:
    explicit Queue(QueueLimits limits = {}) : limits_(limits) {}

    /// Replaces what it makes needless among the waiting notices of its room and subscription. False if the queue is
    /// full.
    bool add(Delivery delivery, Instant now);

    /// One that may be sent now, with its `time_left` brought up to date. It holds a connection until `finish`.
    std::optional<Delivery> take(Instant now);

    /// Frees its connection. After a failure that may pass it waits again, unless it is needless by now, and then this
    /// returns true.
    bool finish(Delivery delivery, SendResult result, Instant now);

    /// When to call `take` next. Nothing if only `add` or `finish` can make anything due.
    std::optional<Instant> next_due() const;

    /// The earliest at which anything can go to the subscription of a delivery that has been added.
    Instant not_before(const Delivery& delivery) const {
        return subscriptions_.at(delivery.subscription.address).not_before;
    }

    bool is_sending() const { return connections_ > 0; }
    std::size_t size() const { return waiting_.size(); }

private:
    /// The counts and waits of a service, or of one subscription.
    struct Lane {
        int waiting = 0;
        int connections = 0;
        Instant not_before{};
        Instant refilled_at{};  ///< When a subscription has its whole burst again.
    };

    struct Waiting {
        Delivery delivery;
        Lane* service;
        Lane* subscription;
    };
    using Place = std::list<Waiting>::iterator;

    bool is_replaced(const Delivery& delivery, const Lane& subscription) const;
    bool enqueue(Delivery delivery, Lane& service, Lane& subscription);
    Delivery remove(Place place);
    std::optional<Instant> due(const Waiting& waiting) const;
    Place first_due(Instant now);
    void charge(Lane& subscription, Instant now) const;
    std::chrono::seconds back_off(int tries) const;
    void forget_idle(Instant now);

    QueueLimits limits_;
    std::list<Waiting> waiting_;  ///< Oldest first.
    std::map<std::string, Lane> services_;
    std::map<std::string, Lane> subscriptions_;
    int connections_ = 0;
    Instant next_forgetting_{};
};

}  // namespace pasch::notify
