#pragma once

#include <expected>
#include <optional>
#include <string>
#include <vector>

#include "protocol/http_client/target.hpp"
#include "protocol/wire/subscription.hpp"

namespace pasch::notify {

/// What the operator has set.
struct Options {
    std::vector<http_client::Origin> push_hosts{};  ///< Besides the known push services.
    std::optional<http_client::Target> ntfy{};      ///< Its path ends with a slash.
    std::string ntfy_token{};                       ///< Fit for a header. Empty if none is needed.
    std::string public_url{};                       ///< Without a last slash. Empty if unknown.
    bool is_public = false;                         ///< The internet can reach `public_url`.
};

struct Destination {
    http_client::Target target{};

    /// The name by which the queue counts and the log reports. It is never a text that a client has chosen.
    std::string service{};

    bool takes_topic = true;  ///< With a `Topic`, a push replaces an earlier one that has not been delivered.
    bool can_withdraw = true;
};

/// The one place that decides where the server may connect. It looks nothing up. An error is a sentence.
std::expected<Destination, std::string> destination_of(const protocol::Subscription& subscription,
                                                       const Options& options);

}  // namespace pasch::notify
