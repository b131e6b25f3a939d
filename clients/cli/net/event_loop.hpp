#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string_view>

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming): Asio's name
}  // namespace boost::asio

namespace pasch::cli {

/// Runs every callback of the program, on one thread.
class EventLoop {
public:
    /// Dropping it cancels the callback.
    using Timer = std::shared_ptr<void>;

    EventLoop();
    EventLoop(const EventLoop&) = delete;
    EventLoop& operator=(const EventLoop&) = delete;
    ~EventLoop();

    [[nodiscard]] Timer after(std::chrono::milliseconds delay, std::function<void()> callback);

    /// Reads standard input once. No bytes mean its end.
    void read_input(std::function<void(std::string_view)> callback);

    /// For SIGINT, SIGTERM, SIGHUP and SIGCONT.
    void on_signals(std::function<void(int)> callback);

    /// Returns the status given to `stop`.
    int run();
    void stop(int status);
    bool is_stopped() const;

    boost::asio::io_context& context() { return *context_; }

private:
    struct Signals;

    std::shared_ptr<boost::asio::io_context> context_;
    std::unique_ptr<Signals> signals_;
    int status_ = 0;
};

}  // namespace pasch::cli
