#include "net/websocket/frames.hpp"

#include <limits>
#include <utility>

namespace pasch::net {
namespace {

/// A frame's first byte: its opcode, and the bit that says that no continuation follows.
enum class FrameKind : std::uint8_t { text = 0x81, close = 0x88, ping = 0x89 };

constexpr int length_in_2_bytes = 126;
constexpr int length_in_8_bytes = 127;
constexpr std::size_t longest_header = 10;
constexpr std::size_t longest_reason = 123;

void append_big_endian(std::string& frame, std::uint64_t number, int bytes) {
    for (int byte = bytes - 1; byte >= 0; --byte)
        frame += static_cast<char>(number >> (8 * byte));
}

std::string frame_of(FrameKind kind, std::string_view payload) {
    std::string frame;
    frame.reserve(longest_header + payload.size());
    frame += static_cast<char>(kind);
    if (payload.size() < length_in_2_bytes) {
        frame += static_cast<char>(payload.size());
    } else if (payload.size() <= std::numeric_limits<std::uint16_t>::max()) {
        frame += static_cast<char>(length_in_2_bytes);
        append_big_endian(frame, payload.size(), 2);
    } else {
        frame += static_cast<char>(length_in_8_bytes);
        append_big_endian(frame, payload.size(), 8);
    }
    frame += payload;
    return frame;
}

}  // namespace

std::string close_frame(CloseCode code, std::string_view reason) {
    std::string payload;
    append_big_endian(payload, std::to_underlying(code), 2);
    payload += reason.substr(0, longest_reason);
    return frame_of(FrameKind::close, payload);
}

std::string ping_frame() {
    return frame_of(FrameKind::ping, {});
}

const rooms::SharedText& TextFramer::frame(const rooms::SharedText& text) {
    if (text != latest_text_) {
        latest_frame_ = rooms::share(frame_of(FrameKind::text, *text));
        latest_text_ = text;
    }
    return latest_frame_;
}

}  // namespace pasch::net
