#pragma once

// The WebSocket frames that a server sends (RFC 6455, section 5).

#include <cstdint>

#include "rooms/ports/client.hpp"

namespace pasch::net {

enum class CloseCode : std::uint16_t { going_away = 1001, policy_violation = 1008 };

/// `reason` is ASCII, and is cut to what a frame holds.
std::string close_frame(CloseCode code, std::string_view reason);
std::string ping_frame();

/// A message's frame is the same for every recipient, so a room's update is framed once and shared.
class TextFramer {
public:
    /// The result is valid until the next call.
    const rooms::SharedText& frame(const rooms::SharedText& text);

private:
    rooms::SharedText latest_text_;
    rooms::SharedText latest_frame_;
};

}  // namespace pasch::net
