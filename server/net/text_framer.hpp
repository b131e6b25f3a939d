#pragma once

#include "rooms/client.hpp"

namespace pasch::net {

/// Makes a message into the WebSocket frame that a server sends (RFC 6455, 5.2). That frame is the same for every
/// recipient, so a room's update is framed once and shared.
class TextFramer {
public:
    /// The result is valid until the next call.
    const rooms::SharedText& frame(const rooms::SharedText& text);

private:
    rooms::SharedText latest_text_;
    rooms::SharedText latest_frame_;
};

}  // namespace pasch::net
