#pragma once

#include <functional>
#include <thread>

#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>

#include "notify/requests.hpp"

namespace pasch::notify {

/// What has become of one try.
struct Attempt {
    Delivery delivery;
    SendStatus outcome{};
    std::string reason{};         ///< It completes "A notice did not reach the service: …".
    std::optional<int> status{};  ///< Of HTTP.
    bool is_last = true;
};

/// The sender's thread, which makes the requests that the queue releases. Only that thread touches the members.
class Dispatcher {
public:
    /// `report` is called on that thread.
    Dispatcher(const Options& options, const protocol::Bytes32& push_secret,
               std::function<void(const Attempt&)> report);
    Dispatcher(const Dispatcher&) = delete;
    Dispatcher& operator=(const Dispatcher&) = delete;

    /// Gives the requests that are under way half a second. What still waits is dropped.
    ~Dispatcher();

    /// For any thread.
    void post(Delivery delivery);

private:
    void run();
    void start_what_is_due();
    void start(const Delivery& delivery);
    void finish(const Delivery& delivery, const http_client::Result& answer);
    void close();

    std::function<void(const Attempt&)> report_;
    RequestWriter writer_;
    Queue queue_;
    bool is_closing_ = false;

    boost::asio::io_context context_{1};
    boost::asio::steady_timer next_due_{context_};
    boost::asio::steady_timer close_deadline_{context_};
    std::thread thread_;
};

}  // namespace pasch::notify
