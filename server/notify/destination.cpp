#include "notify/destination.hpp"

#include <algorithm>
#include <array>

namespace pasch::notify {
namespace {

struct KnownService {
    std::string_view host;
    bool takes_topic = true;
    bool can_withdraw = true;
};

// Google treats a push with a topic as collapsible: after 20 it delivers one in three minutes. Apple is reported to
// refuse pushes for their topic. Safari rings for every push, so there one cannot be taken back quietly.
constexpr auto known_services = std::to_array<KnownService>({
    {.host = "fcm.googleapis.com", .takes_topic = false},  // Chrome, and most of its relatives
    {.host = "jmt17.google.com", .takes_topic = false},    // Chromium
    {.host = "*.push.services.mozilla.com"},               // Firefox
    {.host = "*.push.apple.com", .takes_topic = false, .can_withdraw = false},
    {.host = "*.notify.windows.com"},  // Edge
});

bool belongs_to(std::string_view host, std::string_view service) {
    return service.starts_with('*') ? host.ends_with(service.substr(1)) : host == service;
}

std::expected<Destination, std::string> push_destination(std::string_view endpoint, const Options& options) {
    const auto target = http_client::parse_target(endpoint);
    if (!target) return std::unexpected("The endpoint is not a plain web address.");

    const http_client::Origin& origin = target->origin;
    if (origin.is_https && origin.port == http_client::https_port) {
        for (const auto& [host, takes_topic, can_withdraw] : known_services) {
            if (belongs_to(origin.host, host))
                return Destination{*target, std::string(host), takes_topic, can_withdraw};
        }
    }
    if (std::ranges::count(options.push_hosts, origin) > 0) return Destination{*target, origin.authority()};
    if (origin.host.ends_with(".invalid")) return std::unexpected("The browser that made this endpoint has no push.");
    return std::unexpected("This server does not send to that push service. Its operator can add it with --push-host.");
}

}  // namespace

std::expected<Destination, std::string> destination_of(const protocol::Subscription& subscription,
                                                       const Options& options) {
    if (subscription.channel == protocol::Channel::push) return push_destination(subscription.address, options);
    if (!options.ntfy) return std::unexpected("This server has no ntfy.");
    return Destination{*options.ntfy, "ntfy at " + options.ntfy->origin.authority()};
}

}  // namespace pasch::notify
