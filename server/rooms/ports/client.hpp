#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace pasch::rooms {

/// One encoded message, shared by all who get it.
using SharedText = std::shared_ptr<const std::string>;

inline SharedText share(std::string text) {
    return std::make_shared<const std::string>(std::move(text));
}

/// A connection, as a room sees it. No call may call back into the room.
class Client {
public:
    virtual ~Client() = default;
    virtual void send(const SharedText& text) = 0;

    /// As `send`, but the text may wait for `flush`. One write of many messages costs little more than one of one.
    virtual void send_soon(const SharedText& text) { send(text); }
    virtual void flush() {}

    /// The room has let this client go: close once what was sent is out.
    virtual void dismiss(std::string_view reason) = 0;
};

}  // namespace pasch::rooms
