#include "clients/cli/screen/door.hpp"

#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace pasch::cli {
namespace {

std::string last_use(protocol::Time seen_at) {
    const std::int64_t days = (now() - seen_at) / std::chrono::days(1);
    return days < 1 ? "used in the last day" : fmt::format("used {} ago", counted(days, "day"));
}

Line draw_device(const View& view, const protocol::DeviceView& device, std::string kind) {
    std::vector<std::string> notes{std::move(kind)};
    if (view.players.contains(device.let_in_by)) notes.push_back("let in by " + view.name(device.let_in_by));
    if (device.knock) notes.push_back(fmt::format("knocked with {}", *device.knock));
    if (device.seen_at && device.device != view.device) notes.push_back(last_use(*device.seen_at));
    return {{fmt::format("  Device {}: ", std::to_underlying(device.device)), Style::bold},
            {fmt::to_string(fmt::join(notes, ", "))}};
}

Lines explain_unconfirmed(const protocol::DeviceView& device) {
    const std::string operator_way =
        device.knock ? fmt::format(" Failing that, tell the server's operator the number {}.", *device.knock) : "";
    return {line_of("This device is unconfirmed: it can play, but cannot manage your seat or act as an owner.",
                    Style::notice),
            line_of(fmt::format("Confirm device {} on another of yours, or ask an owner to.{}",
                                std::to_underlying(device.device), operator_way),
                    Style::notice)};
}

}  // namespace

Line draw_knock(const View& view, const protocol::KnockView& knock) {
    std::string who = knock.watch ? "A screen that wants to watch" : knock.name;
    if (knock.player != PlayerId::nobody) who = "Someone who claims to be " + knock.name;
    const std::string answers = fmt::format(" Type admit {0}, or refuse {0}.", knock.knock);
    return line_of(
        fmt::format("{} knocks, with the number {}.{}", who, knock.knock, view.player(view.me).member ? answers : ""),
        Style::notice);
}

Lines draw_own_devices(const View& view) {
    Lines lines{line_of("Your devices; revoke NUMBER removes one:")};
    Lines advice;
    for (const protocol::DeviceView& device : view.devices) {
        const bool is_this_one = device.device == view.device;
        const std::string kind = is_this_one ? "this one" : "another";
        lines.push_back(draw_device(view, device, device.confirmed ? kind : kind + ", unconfirmed"));
        if (device.confirmed) continue;
        if (is_this_one) {
            append(advice, explain_unconfirmed(device));
        } else {
            advice.push_back(line_of(fmt::format("If device {0} is yours, type confirm {0}, and else revoke {0}.",
                                                 std::to_underlying(device.device)),
                                     Style::notice));
        }
    }
    append(lines, advice);
    return lines;
}

Lines draw_other_devices(const View& view) {
    Lines lines;
    for (const protocol::UnconfirmedView& device : view.room.unconfirmed) {
        if (device.player == view.me) continue;
        lines.push_back(draw_device(view,
                                    {.device = device.device, .let_in_by = device.let_in_by, .knock = device.knock},
                                    fmt::format("{}'s, unconfirmed", view.name(device.player))));
    }
    for (const protocol::ScreenView& screen : view.room.screens)
        lines.push_back(draw_device(view, {.device = screen.device, .let_in_by = screen.let_in_by}, "a screen"));
    if (!lines.empty()) lines.insert(lines.begin(), line_of("Others at this table:"));
    return lines;
}

}  // namespace pasch::cli
