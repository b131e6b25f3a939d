#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "notify/target.hpp"

namespace pasch::notify {

/// Looks up each name on a thread of its own. Asio's resolver has one thread for all, and waits for it at the end, so
/// a slow name would hold up the other services and the shutdown.
class Resolver {
public:
    using Endpoints = std::vector<boost::asio::ip::tcp::endpoint>;
    using OnResolved = std::function<void(Endpoints)>;

    explicit Resolver(boost::asio::io_context& context);
    Resolver(const Resolver&) = delete;
    Resolver& operator=(const Resolver&) = delete;

    /// Abandons the lookups that are under way. The context must not run again.
    ~Resolver();

    /// Calls back on the context, with no endpoints if it failed. The system's resolver bounds the time.
    void resolve(const Origin& origin, OnResolved on_resolved);

private:
    /// How a lookup's thread learns whether anyone still waits for it.
    struct Line {
        std::mutex mutex;
        Resolver* resolver = nullptr;
    };

    void post_result(std::uint64_t lookup, Endpoints endpoints);

    boost::asio::io_context& context_;
    std::shared_ptr<Line> line_ = std::make_shared<Line>();
    std::map<std::uint64_t, OnResolved> lookups_;
    std::uint64_t last_lookup_ = 0;
};

}  // namespace pasch::notify
