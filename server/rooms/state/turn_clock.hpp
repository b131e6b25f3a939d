#pragma once

#include <algorithm>
#include <optional>

#include "rooms/basics.hpp"

namespace pasch::rooms {

/// The time of the open turns. It begins stopped, with a whole turn's allowance; with an allowance of zero it never
/// runs.
class TurnClock {
public:
    explicit TurnClock(Duration allowance) : allowance_(allowance), left_(allowance), left_last_turn_(allowance) {}

    bool is_in_use() const { return allowance_ > Duration::zero(); }
    Duration allowance() const { return allowance_; }
    std::optional<Time> deadline() const { return deadline_; }

    /// The deadline as clients are told it: by the calendar, which is `lead` ahead of the clock that never jumps.
    std::optional<Time> date_of_deadline() const {
        return deadline_ ? std::optional(*deadline_ + lead_) : std::nullopt;
    }
    Duration calendar_lead() const { return lead_; }
    void set_calendar_lead(Duration lead) { lead_ = lead; }

    Duration left(Time now) const;
    void set_left(Duration left, Time now);

    /// Whoever comes back to the table gets a moment to find their bearings.
    void run(Time now);
    void stop(Time now);

    /// The deadline may have passed, but is never more than a whole turn away.
    void run_until(Time deadline, Time now) { deadline_ = std::min(deadline, now + allowance_); }

    void next_turn(Time now);

    /// For a takeback: the turn before goes on with what it had left, and a moment at least.
    void previous_turn(Time now);

    /// For a takeback within a round that is played together. That gives everyone the time, so it does so only once.
    void leave_a_moment(Time now);

private:
    Duration allowance_;
    Duration left_;  ///< While stopped.
    Duration left_last_turn_;
    std::optional<Time> deadline_;
    Duration lead_{};
    bool was_extended_ = false;
};

}  // namespace pasch::rooms
