#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "protocol/wire/subscription.hpp"

namespace pasch::notify {

/// What came of one request.
struct Answer {
    int status = 0;             ///< 0 if none came.
    std::string retry_after{};  ///< That header, if there was one.
    std::string fault{};        ///< Why none came, in words that no peer or client has chosen.
};

enum class Verdict : std::uint8_t {
    delivered,
    gone,       ///< The subscription has ended.
    refused,    ///< Trying again would not help. A redirect counts as this.
    throttled,  ///< The service wants fewer requests.
    failed,     ///< The service or the network is in trouble.
};

struct Outcome {
    Verdict verdict{};
    std::chrono::seconds retry_after{};  ///< What the service asks for, up to an hour.
};

Outcome outcome_of(const Answer& answer, protocol::Channel channel, std::chrono::sys_seconds now);

}  // namespace pasch::notify
