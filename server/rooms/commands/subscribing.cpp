#include "rooms/commands/subscribing.hpp"

#include <algorithm>

#include "rooms/commands/tokens.hpp"

namespace pasch::rooms {
namespace {

using protocol::Channel;
using protocol::Subscription;
using Subscriptions = std::vector<Subscription>;

/// Past this, the device that subscribed first makes way.
constexpr int most_devices = 5;

int count_devices(const Subscriptions& all) {
    return static_cast<int>(std::ranges::count(all, Channel::push, &Subscription::channel));
}

Subscription& add_device(Subscriptions& all, const Subscription& device) {
    const auto known = std::ranges::find(all, device.address, &Subscription::address);
    if (known != all.end()) {
        known->p256dh = device.p256dh;
        known->auth = device.auth;
        return *known;
    }
    if (count_devices(all) >= most_devices) all.erase(std::ranges::find(all, Channel::push, &Subscription::channel));
    return all.emplace_back(device);
}

Subscription& add_topic(Subscriptions& all, Entropy& entropy) {
    const auto known = std::ranges::find(all, Channel::ntfy, &Subscription::channel);
    return known == all.end() ? all.emplace_back(Channel::ntfy, "pasch-" + draw_token(entropy)) : *known;
}

Objection unless_deliverable(const protocol::Notify& command, Courier& courier) {
    if (command.ntfy == true && !courier.ntfy_url()) {
        return refusal(ErrorCode::bad_subscription, "This server has no ntfy. Its operator can set --ntfy-url.");
    }
    if (!command.push) return std::nullopt;
    const auto checked = courier.check(*command.push);
    return checked ? Objection{} : refusal(ErrorCode::bad_subscription, checked.error());
}

/// Returns the subscriptions that the command names.
Subscriptions change_subscriptions(Subscriptions& all, const protocol::Notify& command, Entropy& entropy) {
    std::erase_if(all, [&](const Subscription& each) {
        return each.channel == Channel::push ? each.address == command.unsubscribe : command.ntfy == false;
    });
    Subscriptions named;
    const auto name = [&](Subscription& subscription) {
        subscription.language = command.language.value_or(subscription.language);
        named.push_back(subscription);
    };
    if (command.push) name(add_device(all, *command.push));
    if (command.ntfy == true) name(add_topic(all, entropy));
    return named;
}

}  // namespace

std::expected<protocol::NotifyView, Error> subscribe(RoomState& state, const CommandContext& context,
                                                     const protocol::Notify& command) {
    Courier& courier = context.services.courier;
    if (auto objection = unless_seated(context)) return *objection;
    if (auto objection = unless_deliverable(command, courier)) return *objection;

    Occupant& sender = *state.find(context.sender);
    Subscriptions all = sender.subscriptions;
    const Subscriptions named = change_subscriptions(all, command, context.services.entropy);
    if (all.size() > sender.subscriptions.size()) {
        if (auto objection = unless_store_has_room(state, context)) return *objection;
    }
    if (command.test) {
        if (all.empty()) return refusal(ErrorCode::bad_subscription, "This seat has no device and no topic.");
        const Notice test{.room = state.code,
                          .kind = NoticeKind::test,
                          .room_name = state.club.name,
                          .is_own_turn = state.has_move(sender.id)};
        for (const Subscription& subscription : named.empty() ? all : named)
            courier.send(test, subscription);
    }

    protocol::NotifyView answer{courier.push_key(), count_devices(all), courier.ntfy_url()};
    const auto topic = std::ranges::find(all, Channel::ntfy, &Subscription::channel);
    if (topic != all.end()) answer.topic = topic->address;
    sender.subscriptions = std::move(all);
    return answer;
}

}  // namespace pasch::rooms
