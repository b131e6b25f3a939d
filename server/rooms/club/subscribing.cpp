#include <algorithm>

#include "rooms/calls.hpp"
#include "rooms/club/commands.hpp"

namespace pasch::rooms {
namespace {

using protocol::Channel;
using protocol::Subscription;
using Subscriptions = std::vector<Subscriber>;

/// Several browsers can share one token. Past this, the one that subscribed first makes way.
constexpr int most_endpoints = 5;

Subscription subscription_to(const protocol::PushTarget& push) {
    return {Channel::push, push.endpoint, push.keys.p256dh, push.keys.auth};
}

int count_endpoints(const Subscriptions& all) {
    return static_cast<int>(std::ranges::count(all, Channel::push, &Subscription::channel));
}

Subscriber& add_endpoint(Subscriptions& all, const Subscription& push) {
    const auto known = std::ranges::find(all, push.address, &Subscription::address);
    if (known != all.end()) {
        known->p256dh = push.p256dh;
        known->auth = push.auth;
        return *known;
    }
    if (count_endpoints(all) >= most_endpoints)
        all.erase(std::ranges::find(all, Channel::push, &Subscription::channel));
    return all.emplace_back(push);
}

std::string pass_for(const std::string& topic, const NoticeSender& notice_sender) {
    return topic + "." + notice_sender.sign_topic(topic);
}

/// A pass that this server has not made is ignored, so a client can name no topic but one that it was given.
Subscriber& add_topic(Subscriptions& all, const std::string& pass, const Services& services) {
    const std::string named = pass.substr(0, pass.find('.'));
    const bool is_genuine = same_hash(hash_of(pass), hash_of(pass_for(named, services.notice_sender)));
    const auto known = std::ranges::find(all, Channel::ntfy, &Subscription::channel);
    if (known != all.end()) {
        if (!is_genuine || known->address == named) return *known;
        all.erase(known);
    }
    return all.emplace_back(Subscription{Channel::ntfy, is_genuine ? named : "pasch-" + draw_token(services.entropy)});
}

Objection unless_deliverable(const protocol::Notify& command, NoticeSender& notice_sender) {
    if (command.ntfy == true && !notice_sender.ntfy_url()) {
        return refusal(ErrorCode::bad_subscription, "This server has no ntfy. Its operator can set --ntfy-url.");
    }
    if (!command.push) return std::nullopt;
    const auto checked = notice_sender.check(subscription_to(*command.push));
    return checked ? Objection{} : refusal(ErrorCode::bad_subscription, checked.error());
}

/// Returns the subscriptions that the command names. Those that are new count as `told`.
Subscriptions change_subscriptions(Subscriptions& all, const protocol::Notify& command, const Situation& told,
                                   const Services& services) {
    std::erase_if(all, [&](const Subscription& each) {
        return each.channel == Channel::push ? each.address == command.unsubscribe : command.ntfy == false;
    });
    Subscriptions named;
    const auto name = [&](Subscriber& subscriber) {
        subscriber.language = command.language.value_or(subscriber.language);
        subscriber.wants_daily = command.daily.value_or(subscriber.wants_daily);
        if (!subscriber.heard.told) subscriber.heard.told = told;
        named.push_back(subscriber);
    };
    if (command.push) name(add_endpoint(all, subscription_to(*command.push)));
    if (command.ntfy == true) name(add_topic(all, command.topic_pass, services));
    return named;
}

/// Whoever subscribes from elsewhere is called to a turn that is waiting, but hears of no start or end that is past.
Situation known_to(const RoomState& state, PlayerId player) {
    Situation known = situation_of(state, player);
    if (!state.connected.contains(player)) known.turn.reset();
    return known;
}

}  // namespace

std::expected<Subscribed, Error> subscribe(RoomState& state, const Context& context, const protocol::Notify& command,
                                           const OnAnswer& on_test) {
    NoticeSender& notice_sender = context.services.notice_sender;
    if (auto objection = unless_seated(context)) return *objection;
    if (auto objection = unless_deliverable(command, notice_sender)) return *objection;

    Device& sender = *state.club.find(context.key());
    Subscriptions all(sender.subscriptions.begin(), sender.subscriptions.end());
    const Subscriptions named = change_subscriptions(all, command, known_to(state, context.sender), context.services);
    if (all.size() > sender.subscriptions.all().size()) {
        if (auto objection = unless_store_has_room(state, context)) return *objection;
    }
    Subscribed done{{notice_sender.push_key(), count_endpoints(all), notice_sender.ntfy_url()}};
    if (command.test) {
        if (all.empty()) return refusal(ErrorCode::bad_subscription, "This device has no subscription and no topic.");
        const Notice test{.room = state.code,
                          .kind = NoticeKind::test,
                          .room_name = state.club.name,
                          .is_own_turn = state.has_move(context.sender)};
        for (const Subscriber& subscriber : named.empty() ? all : named) {
            notice_sender.send(test, subscriber, {on_test});
            done.tested.push_back(subscriber.channel);
        }
    }

    done.answer.added = command.push && sender.subscriptions.find(command.push->endpoint) == nullptr;
    if (const auto topic = std::ranges::find(all, Channel::ntfy, &Subscription::channel); topic != all.end()) {
        done.answer.topic = topic->address;
        done.answer.topic_pass = pass_for(topic->address, notice_sender);
    }
    // An equal list stays, since the copy of what is stored shares it.
    if (!std::ranges::equal(all, sender.subscriptions)) sender.subscriptions = std::move(all);
    return done;
}

}  // namespace pasch::rooms
