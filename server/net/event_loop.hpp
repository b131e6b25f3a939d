#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "rooms/ports/services.hpp"

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming)
}

namespace pasch::net {

/// The network thread's loop, and the real clock. Destroying it drops the work that is still queued.
class EventLoop : public rooms::Clock {
public:
    EventLoop();
    ~EventLoop() override;

    /// The calendar time of the start plus the time since, so that setting the system's clock ends nobody's turn.
    rooms::Time now() const override;
    rooms::Time date() const override;
    std::unique_ptr<rooms::Timer> make_timer(std::function<void()> ring) override;

    /// The only call that other threads may make.
    void post(std::function<void()> work);

    /// Runs until SIGTERM or SIGINT, either of which may have come at any time since construction.
    void run_until_signal();
    void run_until(const std::function<bool()>& is_done, rooms::Duration at_most);

    boost::asio::io_context& context();
    std::chrono::steady_clock::time_point to_steady(rooms::Time time) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
    std::chrono::steady_clock::time_point steady_start_;
    rooms::Time start_;
};

}  // namespace pasch::net
