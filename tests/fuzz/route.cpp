// Takes its input as a request's target, as the end of each kind of target, and as a header's list.

#include "net/http/route.hpp"

#include <algorithm>
#include <cstdint>

#include "net/http/http.hpp"
#include "support/expect.hpp"

namespace pasch::tests {
namespace {

using net::Route;
using protocol::RoomCode;

void check_target(std::string_view target) {
    const Route route = net::route_of(target);
    if (route.room) expect(RoomCode::parse(route.room->text()) == route.room, "a room's code is in its clean form");
    if (route.kind == Route::Kind::file) expect(!route.path.empty(), "a file has a name");
    if (route.kind == Route::Kind::redirect) {
        const auto is_visible = [](char byte) { return byte > ' ' && byte <= '~'; };
        expect(route.path.starts_with('.'), "a redirect stays on this server");
        expect(std::ranges::all_of(route.path, is_visible), "a redirect is safe in a header");
    }
}

void check_list(std::string_view header) {
    for (const std::string_view item : net::list_items(header)) {
        expect(!item.contains(',') && !item.starts_with(' ') && !item.ends_with(' '), "items are split and trimmed");
    }
}

}  // namespace
}  // namespace pasch::tests

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace pasch::tests;
    const std::string_view text(reinterpret_cast<const char*>(bytes), size);
    check_target(text);
    for (const char* start : {"/", "/r/", "/ws/", "/api/", "/assets/"})
        check_target(std::string(start).append(text));
    check_list(text);
    return 0;
}
