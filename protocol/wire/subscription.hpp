#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "protocol/wire/basics.hpp"

namespace pasch::protocol {

inline constexpr std::size_t max_endpoint_bytes = 1024;
inline constexpr std::size_t max_key_bytes = 100;  ///< The longer of the two keys takes 88 in base64.

BOOST_DEFINE_FIXED_ENUM_CLASS(Channel, std::uint8_t, push, ntfy)

/// Where a device wants its notices.
struct Subscription {
    Channel channel{};
    std::string address{};  ///< A push service's endpoint, which a stranger may have chosen, or a topic of ntfy.
    std::string p256dh{};   ///< For `push`, this and `auth` are the browser's keys, in base64url.
    std::string auth{};
    Language language{};

    bool operator==(const Subscription&) const = default;
};
PASCH_DESCRIBE(Subscription, (), (channel, address, p256dh, auth, language))

/// What has become of one try to send a notice.
BOOST_DEFINE_FIXED_ENUM_CLASS(SendStatus, std::uint8_t,
                              delivered,  // The service has taken it.
                              gone,       // The subscription has ended.
                              refused,    // Trying again would not help. A redirect counts as this.
                              throttled,  // The service wants fewer requests, or too many notices wait for it.
                              failed)     // The service or the network is in trouble.

struct ServiceAnswer {
    Channel channel{};
    SendStatus outcome{};
    std::optional<int> status{};  ///< Of HTTP; `null` if the service has not answered.
};
PASCH_DESCRIBE(ServiceAnswer, (), (channel, outcome, status))

}  // namespace pasch::protocol
