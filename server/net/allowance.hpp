#pragma once

#include <algorithm>

#include "net/limits.hpp"

namespace pasch::net {

/// What is left of a rate: a leaky bucket.
template <const Rate& Limit>
class Allowance {
public:
    bool covers(Time now, double cost = 1) const { return used(now) + cost <= Limit.at_once; }
    bool is_whole(Time now) const { return used(now) == 0; }

    /// May run into debt.
    void spend(Time now, double cost = 1) {
        used_ = used(now) + cost;
        spent_at_ = now;
    }

    /// Spends the cost if it is covered.
    bool take(Time now, double cost = 1) {
        if (!covers(now, cost)) return false;
        spend(now, cost);
        return true;
    }

private:
    double used(Time now) const {
        const std::chrono::duration<double> elapsed = now - spent_at_;
        return std::max(0.0, used_ - elapsed.count() * Limit.per_second);
    }

    double used_ = 0;
    Time spent_at_;
};

}  // namespace pasch::net
