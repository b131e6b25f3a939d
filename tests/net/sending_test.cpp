#include "net/websocket/frames.hpp"
#include "net/websocket/send_queue.hpp"
#include "protocol/wire/fair_dice.hpp"
#include "support/catch.hpp"

namespace pasch::tests {
namespace {

using namespace net;

/// How many frames of that size the queue takes before it is overfull.
int frames_that_fit(SendQueue& queue, std::size_t bytes) {
    const rooms::SharedText frame = rooms::share(std::string(bytes, 'u'));
    int frames = 0;
    for (queue.push(frame); !queue.is_overfull() && frames < 100'000; queue.push(frame))
        ++frames;
    return frames;
}

std::string header_in_hex(std::size_t bytes) {
    const std::string text(bytes, 'u');
    const std::string frame = *TextFramer().frame(rooms::share(text));
    REQUIRE(frame.ends_with(text));
    return protocol::to_hex({reinterpret_cast<const std::uint8_t*>(frame.data()), frame.size() - bytes});
}

}  // namespace

TEST_CASE("A frame states its length in the shortest of the three forms") {
    CHECK(header_in_hex(0) == "8100");
    CHECK(header_in_hex(125) == "817d");
    CHECK(header_in_hex(126) == "817e007e");
    CHECK(header_in_hex(65'535) == "817effff");
    CHECK(header_in_hex(65'536) == "817f0000000000010000");
}

TEST_CASE("A close frame has its code, and no more of the reason than a control frame holds") {
    CHECK(close_frame(CloseCode::going_away, "over") == "\x88\x06\x03\xe9over");
    CHECK(close_frame(CloseCode::policy_violation, std::string(200, 'u')) ==
          "\x88\x7d\x03\xf0" + std::string(123, 'u'));
}

TEST_CASE("The recipients of one message share one frame") {
    TextFramer framer;
    const rooms::SharedText update = rooms::share("one");
    const rooms::SharedText first = framer.frame(update);
    CHECK(framer.frame(update) == first);
    CHECK(framer.frame(rooms::share("two"))->ends_with("two"));
    CHECK(first->ends_with("one"));
}

TEST_CASE("A reader may fall a MiB behind, not counting its largest message") {
    std::size_t total = 0;
    SendQueue queue(total);
    queue.push(rooms::share(std::string(2 << 20, 's')));
    CHECK(frames_that_fit(queue, 1024) == 1024);

    queue.consume(2 << 20);
    CHECK_FALSE(queue.is_overfull());
}

TEST_CASE("While all readers together are far behind, each may be only 64 KiB behind") {
    std::size_t total = max_queued_bytes_in_all;
    SendQueue queue(total);
    CHECK(frames_that_fit(queue, 1024) == 65);
    queue.clear();
    CHECK(total == max_queued_bytes_in_all);
}

TEST_CASE("A tiny frame counts as 64 bytes") {
    std::size_t total = 0;
    SendQueue queue(total);
    CHECK(frames_that_fit(queue, 2) == 16'385);
}

TEST_CASE("Frames leave whole and in their order, however little is written at once") {
    const std::size_t at_once = GENERATE(1, 2, 3);
    std::size_t total = 0;
    SendQueue queue(total);
    std::string sent;
    const auto write_some = [&] {
        const std::string_view part = queue.unwritten(0).substr(0, at_once);
        sent += part;
        if (queue.consume(part.size())) sent += ' ';
    };

    for (const char* const word : {"three", "ones", "and", "a", "pair"}) {
        queue.push(rooms::share(word));
        write_some();
    }
    while (!queue.empty())
        write_some();
    CHECK(sent == "three ones and a pair ");
    CHECK(total == 0);
}

}  // namespace pasch::tests
