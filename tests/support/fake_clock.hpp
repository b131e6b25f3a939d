#pragma once

#include <algorithm>
#include <vector>

#include "rooms/ports/services.hpp"

namespace pasch::tests {

/// Time that passes only when it is told to. It outlives its timers.
class FakeClock final : public rooms::Clock {
public:
    rooms::Time now() const override { return now_; }

    rooms::Time date() const override { return now_ + calendar_lead_; }
    void move_calendar(rooms::Duration by) { calendar_lead_ += by; }

    std::unique_ptr<rooms::Timer> make_timer(std::function<void()> ring) override {
        return std::make_unique<FakeTimer>(*this, std::move(ring));
    }

    /// Goes on to the next timer and rings it. If none is due by `limit`, goes on to `limit` and returns false.
    bool ring_next(rooms::Time limit) {
        const auto next = std::ranges::min_element(timers_, {}, &FakeTimer::due);
        if (next == timers_.end() || (*next)->due() > limit) {
            now_ = std::max(now_, limit);
            return false;
        }
        now_ = std::max(now_, (*next)->due());
        (*next)->ring();
        return true;
    }

    /// Rings nothing, like a busy server that has yet to get to its timers.
    void skip(rooms::Duration duration) { now_ += duration; }

private:
    class FakeTimer final : public rooms::Timer {
    public:
        FakeTimer(FakeClock& clock, std::function<void()> ring) : clock_(clock), ring_(std::move(ring)) {
            clock_.timers_.push_back(this);
        }
        FakeTimer(const FakeTimer&) = delete;
        FakeTimer& operator=(const FakeTimer&) = delete;
        ~FakeTimer() override { std::erase(clock_.timers_, this); }

        void set(std::optional<rooms::Time> due) override { due_ = due; }
        rooms::Time due() const { return due_.value_or(rooms::Time::max()); }

        void ring() {
            due_.reset();
            const std::function<void()> copy = ring_;  // It may destroy this timer.
            copy();
        }

    private:
        FakeClock& clock_;
        std::function<void()> ring_;
        std::optional<rooms::Time> due_;
    };

    rooms::Duration calendar_lead_{};
    rooms::Time now_{std::chrono::sys_days(std::chrono::year(2030) / 1 / 1)};
    std::vector<FakeTimer*> timers_;
};

}  // namespace pasch::tests
