#pragma once

#include "notify/push/vapid.hpp"
#include "notify/queue.hpp"
#include "protocol/wire/fair_dice.hpp"

namespace pasch::notify {

/// 32 characters that stand for `subject`, reveal nothing of it, and cannot be made without the secret.
std::string keyed_name(const protocol::Bytes32& push_secret, std::string_view subject);

/// Turns notices into requests to a push service or to ntfy. What users wrote goes only into the body.
class RequestWriter {
public:
    RequestWriter(const Options& options, const protocol::Bytes32& push_secret);

    /// Throws if a push subscription's keys are bad.
    http_client::Request write(const Delivery& delivery, std::chrono::sys_seconds now);

private:
    http_client::Request for_push(const Delivery& delivery, std::chrono::sys_seconds now);
    http_client::Request for_ntfy(const Delivery& delivery) const;

    std::string public_url_;
    std::string ntfy_token_;
    protocol::Bytes32 push_secret_;
    Vapid vapid_;
};

}  // namespace pasch::notify
