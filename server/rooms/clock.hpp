#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "rooms/basics.hpp"

namespace pasch::rooms {

/// Destroying a timer cancels it, and its own callback may do so.
class Timer {
public:
    virtual ~Timer() = default;

    /// Replaces the time that was set before. It rings once, and never from within this call.
    virtual void set(std::optional<Time> due) = 0;
};

class Clock {
public:
    virtual ~Clock() = default;

    /// Never goes back.
    virtual Time now() const = 0;

    /// For what is stored. It follows the system's calendar, and so may jump.
    virtual Time date() const { return now(); }

    virtual std::unique_ptr<Timer> make_timer(std::function<void()> ring) = 0;
};

}  // namespace pasch::rooms
