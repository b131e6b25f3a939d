#pragma once

#include <thread>
#include <utility>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>

#include "notify/exchange.hpp"
#include "notify/failure_log.hpp"
#include "notify/queue.hpp"
#include "notify/requests.hpp"
#include "notify/sender.hpp"

namespace pasch::notify {

/// The sender's thread, which makes the requests that the queue releases. Only that thread touches the members.
class Dispatcher {
public:
    Dispatcher(Options options, const protocol::Bytes32& push_secret, OnGone on_gone);
    Dispatcher(const Dispatcher&) = delete;
    Dispatcher& operator=(const Dispatcher&) = delete;

    /// Gives the requests that are under way half a second. What still waits is lost.
    ~Dispatcher();

    /// For any thread.
    void post(rooms::Notice notice, protocol::Subscription subscription);

private:
    void run();
    void accept(rooms::Notice notice, protocol::Subscription subscription);
    void start_what_is_due();
    void start(const Delivery& delivery);
    void finish(const Delivery& delivery, const Answer& answer);
    void log_failure(const std::string& service, const std::string& reason);
    void close();

    Options options_;
    OnGone on_gone_;
    RequestWriter writer_;
    Queue queue_;
    FailureLog failures_;
    bool is_closing_ = false;

    boost::asio::io_context context_{1};
    boost::asio::steady_timer next_due_{context_};
    boost::asio::steady_timer last_call_{context_};
    HttpClient client_{context_};
    std::thread thread_;
};

}  // namespace pasch::notify
