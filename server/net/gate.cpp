#include "net/gate.hpp"

namespace pasch::net {
namespace {

constexpr Duration sweep_interval = std::chrono::minutes(1);

}  // namespace

std::expected<Gate::Pass, Error> Gate::admit(const Address& address, Time now) {
    if (connections_ >= limits_.connections) {
        return std::unexpected(Error{ErrorCode::server_full, "The server has as many connections as it can take."});
    }
    Usage& usage = usage_of(address.sender(), now);
    if (limits_.rates && usage.connections >= limits_.connections_per_address) {
        return std::unexpected(Error{ErrorCode::rate_limited, "Your address has too many open connections."});
    }
    ++connections_;
    ++usage.connections;
    return Pass(*this, usage);
}

Gate::Usage& Gate::usage_of(const Address& sender, Time now) {
    if (now >= next_sweep_) {
        std::erase_if(usage_, [&](const auto& entry) { return entry.second.is_nothing(now); });
        next_sweep_ = now + sweep_interval;
    }
    const bool has_place = std::ssize(usage_) < limits_.addresses || usage_.contains(sender);
    return has_place ? usage_[sender] : shared_by_the_rest_;
}

bool Gate::Usage::is_nothing(Time now) const {
    return connections == 0 && requests.is_whole(now) && deliveries.is_whole(now) && new_rooms.is_whole(now) &&
           wrong_codes.is_whole(now);
}

void Gate::Pass::Release::operator()(Usage* usage) const {
    --gate->connections_;
    --usage->connections;
}

bool Gate::Pass::may_request(Time now) const {
    return !has_rates() || usage_->requests.take(now);
}

bool Gate::Pass::may_create_room(Time now) const {
    return !has_rates() || usage_->new_rooms.take(now);
}

bool Gate::Pass::may_cause_deliveries(Time now, double count) const {
    return !has_rates() || usage_->deliveries.take(now, count);
}

bool Gate::Pass::may_try_code(Time now) const {
    return !has_rates() || usage_->wrong_codes.covers(now);
}

void Gate::Pass::note_wrong_code(Time now) const {
    if (has_rates()) usage_->wrong_codes.spend(now);
}

}  // namespace pasch::net
