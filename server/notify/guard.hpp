#pragma once

#include <expected>
#include <string>

#include "notify/options.hpp"
#include "protocol/wire/subscription.hpp"

namespace pasch::notify {

inline constexpr std::string_view apple_push_service = "*.push.apple.com";

struct Destination {
    Target target{};

    /// What limits and the log go by. All hosts under one service's domain share it, so no client chooses its text.
    std::string service{};
};

/// The one place that decides where the server may connect. It looks nothing up. An error is a sentence.
std::expected<Destination, std::string> destination_of(const protocol::Subscription& subscription,
                                                       const Options& options);

}  // namespace pasch::notify
