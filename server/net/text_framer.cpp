#include "net/text_framer.hpp"

#include <cstdint>
#include <limits>

namespace pasch::net {
namespace {

constexpr int whole_text_message = 0x81;
constexpr int length_in_2_bytes = 126;
constexpr int length_in_8_bytes = 127;
constexpr std::size_t longest_header = 10;

void append_big_endian(std::string& frame, std::uint64_t number, int bytes) {
    for (int byte = bytes - 1; byte >= 0; --byte)
        frame += static_cast<char>(number >> (8 * byte));
}

std::string frame_of(std::string_view text) {
    std::string frame;
    frame.reserve(longest_header + text.size());
    frame += static_cast<char>(whole_text_message);
    if (text.size() < length_in_2_bytes) {
        frame += static_cast<char>(text.size());
    } else if (text.size() <= std::numeric_limits<std::uint16_t>::max()) {
        frame += static_cast<char>(length_in_2_bytes);
        append_big_endian(frame, text.size(), 2);
    } else {
        frame += static_cast<char>(length_in_8_bytes);
        append_big_endian(frame, text.size(), 8);
    }
    frame += text;
    return frame;
}

}  // namespace

const rooms::SharedText& TextFramer::frame(const rooms::SharedText& text) {
    if (text != latest_text_) {
        latest_frame_ = rooms::share(frame_of(*text));
        latest_text_ = text;
    }
    return latest_frame_;
}

}  // namespace pasch::net
