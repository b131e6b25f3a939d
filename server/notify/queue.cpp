#include "notify/queue.hpp"

#include <algorithm>
#include <charconv>
#include <ctime>

namespace pasch::notify {
namespace {

/// Shortens `time_left` by the time spent waiting.
void bring_up_to_date(Delivery& delivery, Instant now) {
    std::optional<protocol::Duration>& left = delivery.notice.time_left;
    if (left) *left -= std::chrono::floor<protocol::Duration>(now - delivery.as_of);
    if (left && *left <= protocol::Duration::zero()) left.reset();
    delivery.as_of = now;
}

/// Of two deliveries to one subscription. Calls are taken back by their room, and not here.
bool replaces(const Delivery& newer, const Delivery& older) {
    using rooms::NoticeKind;
    const NoticeKind kind = older.notice.kind;
    if (newer.notice.room != older.notice.room || is_call(kind)) return false;
    if (kind != NoticeKind::withdrawn) return newer.notice.kind == kind;
    // A push withdraws whichever call is on the screen, and ntfy only the one that it names.
    const bool hits_same_call =
        older.subscription.channel == protocol::Channel::push || newer.notice.call == older.notice.call;
    return hits_same_call && (is_call(newer.notice.kind) || newer.notice.kind == kind);
}

/// The header holds seconds or a date. Anything else asks for no wait.
std::chrono::seconds wait_asked_by(const std::string& header, std::chrono::sys_seconds now) {
    constexpr std::int64_t longest = 3600;
    std::int64_t seconds = 0;
    std::tm date{};
    if (strptime(header.c_str(), "%a, %d %b %Y %H:%M:%S GMT", &date) != nullptr) {
        seconds = timegm(&date) - now.time_since_epoch().count();
    } else {
        std::from_chars(header.data(), header.data() + header.size(), seconds);
    }
    return std::chrono::seconds(std::clamp<std::int64_t>(seconds, 0, longest));
}

SendStatus status_of(int status, protocol::Channel channel) {
    if (status >= 200 && status < 300) return SendStatus::delivered;
    // Microsoft throttles with 406.
    if (status == 429 || (status == 406 && channel == protocol::Channel::push)) return SendStatus::throttled;
    if (status == 0 || status == 408 || status >= 500) return SendStatus::failed;

    // A topic of ntfy cannot end. There, 404 means that the operator's address is wrong.
    const bool is_gone = channel == protocol::Channel::push && (status == 404 || status == 410);
    return is_gone ? SendStatus::gone : SendStatus::refused;
}

}  // namespace

SendResult result_of(const http_client::Response& response, protocol::Channel channel, std::chrono::sys_seconds now) {
    return {status_of(response.status, channel), wait_asked_by(response.retry_after, now)};
}

bool Queue::add(Delivery delivery, Instant now) {
    forget_idle(now);
    delivery.as_of = now;
    Lane& service = services_[delivery.destination.service];
    Lane& subscription = subscriptions_[delivery.subscription.address];
    for (auto place = waiting_.begin(); subscription.waiting > 0 && place != waiting_.end();) {
        const auto older = place++;
        if (older->subscription == &subscription &&
            (!older->delivery.is_wanted() || replaces(delivery, older->delivery)))
            remove(older);
    }
    return enqueue(std::move(delivery), service, subscription);
}

std::optional<Delivery> Queue::take(Instant now) {
    for (auto place = first_due(now); place != waiting_.end(); place = first_due(now)) {
        Lane& service = *place->service;
        Lane& subscription = *place->subscription;
        Delivery delivery = remove(place);
        if (!delivery.is_wanted()) continue;

        bring_up_to_date(delivery, now);
        ++delivery.tries;
        ++connections_;
        ++service.connections;
        ++subscription.connections;
        charge(subscription, now);
        return delivery;
    }
    return std::nullopt;
}

bool Queue::finish(Delivery delivery, SendResult result, Instant now) {
    Lane& service = services_.at(delivery.destination.service);
    Lane& subscription = subscriptions_.at(delivery.subscription.address);
    --connections_;
    --service.connections;
    --subscription.connections;
    if (result.status != SendStatus::throttled && result.status != SendStatus::failed) return false;

    // The wait is noted for the subscription, so that it also holds back a newer notice.
    const bool is_last_try = delivery.tries >= limits_.tries;
    const std::chrono::seconds wait = std::max(result.retry_after, back_off(is_last_try ? 1 : delivery.tries));
    subscription.not_before = std::max(subscription.not_before, now + wait);
    if (result.status == SendStatus::throttled) {
        service.not_before = std::max(service.not_before, now + std::min(wait, limits_.longest_service_pause));
    }

    return !is_last_try && delivery.is_wanted() && !is_replaced(delivery, subscription) &&
           enqueue(std::move(delivery), service, subscription);
}

std::optional<Instant> Queue::next_due() const {
    std::optional<Instant> earliest;
    for (const Waiting& waiting : waiting_) {
        const std::optional<Instant> time = due(waiting);
        if (time && (!earliest || *time < *earliest)) earliest = time;
    }
    return earliest;
}

bool Queue::is_replaced(const Delivery& delivery, const Lane& subscription) const {
    return subscription.waiting > 0 && std::ranges::any_of(waiting_, [&](const Waiting& newer) {
               return newer.subscription == &subscription && replaces(newer.delivery, delivery);
           });
}

bool Queue::enqueue(Delivery delivery, Lane& service, Lane& subscription) {
    const bool is_test = delivery.notice.kind == rooms::NoticeKind::test;
    if (service.waiting >= (is_test ? limits_.waiting_for_test : limits_.waiting_per_service)) return false;
    if (subscription.waiting >= limits_.waiting_per_subscription) return false;
    waiting_.push_back({std::move(delivery), &service, &subscription});
    ++service.waiting;
    ++subscription.waiting;
    return true;
}

Delivery Queue::remove(Place place) {
    --place->service->waiting;
    --place->subscription->waiting;
    Delivery delivery = std::move(place->delivery);
    waiting_.erase(place);
    return delivery;
}

/// Nothing while no connection is free for it. A subscription has only one, so that its notices arrive in order.
std::optional<Instant> Queue::due(const Waiting& waiting) const {
    if (connections_ >= limits_.connections || waiting.subscription->connections > 0) return std::nullopt;
    if (waiting.service->connections >= limits_.connections_per_service) return std::nullopt;
    return std::max(waiting.service->not_before, waiting.subscription->not_before);
}

Queue::Place Queue::first_due(Instant now) {
    return std::ranges::find_if(waiting_, [&](const Waiting& waiting) {
        const std::optional<Instant> time = due(waiting);
        return time && *time <= now;
    });
}

void Queue::charge(Lane& subscription, Instant now) const {
    subscription.refilled_at = std::max(subscription.refilled_at, now) + limits_.long_run_spacing;
    const Instant has_one_to_spare = subscription.refilled_at - (limits_.burst - 1) * limits_.long_run_spacing;
    subscription.not_before = std::max(now + limits_.spacing, has_one_to_spare);
}

std::chrono::seconds Queue::back_off(int tries) const {
    std::chrono::seconds wait = limits_.first_back_off;
    for (int earlier = 1; earlier < tries; ++earlier)
        wait *= limits_.back_off_factor;
    return wait;
}

void Queue::forget_idle(Instant now) {
    if (now < next_forgetting_) return;
    next_forgetting_ = now + std::chrono::minutes(1);
    std::erase_if(subscriptions_, [&](const auto& entry) {
        const Lane& lane = entry.second;
        return lane.waiting == 0 && lane.connections == 0 && std::max(lane.not_before, lane.refilled_at) <= now;
    });
}

}  // namespace pasch::notify
