#include "rooms/state/turn_clock.hpp"

#include <algorithm>

namespace pasch::rooms {
namespace {

constexpr Duration least_after_pause = std::chrono::seconds(30);
constexpr Duration least_after_takeback = std::chrono::seconds(5);

}  // namespace

Duration TurnClock::left(Time now) const {
    return deadline_ ? std::max(*deadline_ - now, Duration::zero()) : left_;
}

void TurnClock::set_left(Duration left, Time now) {
    left_ = std::min(left, allowance_);
    if (deadline_) deadline_ = now + left_;
}

void TurnClock::run(Time now) {
    deadline_ = now + std::max(left_, std::min(least_after_pause, allowance_));
}

void TurnClock::stop(Time now) {
    left_ = left(now);
    deadline_.reset();
}

void TurnClock::next_turn(Time now) {
    left_last_turn_ = left(now);
    was_extended_ = false;
    set_left(allowance_, now);
}

void TurnClock::previous_turn(Time now) {
    set_left(std::max(left_last_turn_, least_after_takeback), now);
}

void TurnClock::leave_a_moment(Time now) {
    if (was_extended_ || left(now) >= least_after_takeback) return;
    was_extended_ = true;
    set_left(least_after_takeback, now);
}

}  // namespace pasch::rooms
