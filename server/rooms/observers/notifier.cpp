#include "rooms/observers/notifier.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "protocol/rules/overloaded.hpp"
#include "protocol/wire/json_writer.hpp"
#include "rooms/daily/playing.hpp"

namespace pasch::rooms {
namespace {

using protocol::Channel;

constexpr std::size_t most_names = 3;

/// Knocks are never refused, so this is what keeps a flood of them from ringing phones without end.
constexpr Duration rest_after_knock = std::chrono::minutes(1);

/// Likewise for pausing and resuming, and for stand-ins: after so many calls in one turn, each further one waits.
constexpr int prompt_calls = 8;
constexpr Duration wait_of_further_call = std::chrono::minutes(10);

std::vector<std::string> opponents_of(const RoomState& state, PlayerId player) {
    std::vector<std::string> names;
    for (const Place& other : state.lobby.places) {
        if (other.id != player && (!state.match || state.match->plays(other.id))) names.push_back(state.name_of(other));
        if (names.size() == most_names) break;
    }
    return names;
}

std::vector<std::string> names_in_call(const RoomState& state, PlayerId player, NoticeKind kind) {
    if (kind != NoticeKind::nudge && kind != NoticeKind::ended) return opponents_of(state, player);
    const Match& match = *state.match;
    std::vector<std::string> names;
    if (kind == NoticeKind::nudge) {
        const Person* const nudger = state.club.find(match.seat(*match.seat_of(player)).nudged_by);
        if (nudger != nullptr) names.push_back(nudger->name.text());
    } else if (!match.setup().is_solo()) {
        for (const rules::Seat seat : match.game().winners())
            names.push_back(match.setup().players[seat].name);
    }
    return names;
}

/// It has the room's key and not its code, so that a call on ntfy can still be cleared under a new link.
std::string name_of_call(RoomKey room, const Situation& situation) {
    return fmt::format("{} {}", room, protocol::encode(situation));
}

}  // namespace

void Notifier::on_change(const protocol::Event* event) {
    follow_calls();
    if (event != nullptr) on_event(*event);
    const auto is_at_door = [&](const std::string& name) {
        return std::ranges::any_of(state_.club.knocks,
                                   [&](const Knock& knock) { return knock.name && knock.name->text() == name; });
    };
    std::erase_if(news_, [&](const auto& entry) {
        return entry.first.second == NoticeKind::knock && !is_at_door(entry.second.name);
    });
}

/// What is still wanted keeps its place, and the rest is dropped.
void Notifier::follow_calls() {
    std::map<Address, Call> calls_before = std::exchange(calls_, {});
    std::map<Address, Withdrawal> withdrawals_before = std::exchange(withdrawals_, {});
    const std::map<Address, Card> cards_before = std::exchange(cards_, {});

    const auto follow = [&](PlayerId player, const Situation& now, DeviceId device, const Subscriber& subscriber) {
        const Heard& heard = subscriber.heard;
        const std::optional<NoticeKind> kind = call_for(heard, now);
        if (!kind && !heard.shown) return;
        const Address address{device, subscriber.address};
        if (heard.shown) cards_[address] = {player, subscriber};
        if (shows_outdated_call(heard, now) && !withdrawals_.insert(withdrawals_before.extract(address)).inserted)
            withdrawals_[address] = {wait_from_now(), {player, subscriber}};
        if (!kind) return;
        if (auto known = calls_before.extract(address); known && known.mapped().situation == now) {
            calls_.insert(std::move(known));
            return;
        }
        Call& call = calls_[address] = {wait_from_now(), player, now, *kind};
        if (calls_in_turn(state_, heard) >= prompt_calls) call.since += wait_of_further_call;
    };
    for (const Person& person : state_.club.people) {
        if (!person.gets_notices()) continue;
        const Situation now = situation_of(state_, person.id);
        for (const Device& device : person.devices) {
            for (const Subscriber& subscriber : device.subscriptions)
                follow(person.id, now, device.id, subscriber);
        }
    }
    withdraw_from_leavers(cards_before, std::move(withdrawals_before));
}

void Notifier::withdraw_from_leavers(const std::map<Address, Card>& cards_before,
                                     std::map<Address, Withdrawal> withdrawals_before) {
    for (const auto& [address, card] : cards_before) {
        if (!state_.club.has_seat(card.player)) withdrawals_[address] = {wait_from_now(), card};
    }
    for (auto& [address, withdrawal] : withdrawals_before) {
        if (!state_.club.has_seat(withdrawal.player)) withdrawals_.try_emplace(address, std::move(withdrawal));
    }
}

void Notifier::on_event(const protocol::Event& event) {
    const auto all = [](const Call&) { return true; };
    const Overloaded by_kind{
        [&](const protocol::TakenBack& taken) { settle_calls(taken.player, all); },
        [&](const protocol::Paused& paused) {
            if (paused.paused) settle_calls(paused.player, all);
        },
        [&](const protocol::Knocked& knock) {
            const Uptime now = services_.uptime();
            if (knock.name.empty() || (knock_told_at_ && now < *knock_told_at_ + rest_after_knock)) return;
            knock_told_at_ = now;
            for (const Person& person : state_.club.people) {
                if (person.role >= Role::member) tell_news(person.id, NoticeKind::knock, knock.name);
            }
        },
        [&](const protocol::Admitted& admitted) {
            const Person* const person = state_.club.find(admitted.player);
            const Person* const sponsor =
                person == nullptr ? nullptr : state_.club.find(person->devices.back().let_in_by);
            if (sponsor != nullptr && sponsor != person)
                tell_news(person->id, NoticeKind::device, sponsor->name.text());
        },
        [](const auto&) {},
    };
    std::visit(by_kind, event);
}

void Notifier::tell_of_daily(PlayerId first) {
    for (const Person& person : state_.club.people) {
        if (person.role >= Role::member && state_.daily->attempt_of(attempt_holder(state_, person.id)) == nullptr)
            tell_news(person.id, NoticeKind::daily, state_.club.find(first)->name.text());
    }
}

void Notifier::tell_news(PlayerId player, NoticeKind kind, const std::string& name) {
    if (state_.club.find(player)->gets_notices()) news_[{player, kind}] = {wait_from_now(), name};
}

void Notifier::on_message(const Connection& sender, const protocol::Command& command) {
    if (sender.player == PlayerId::nobody) return;
    const bool is_looking = sender.looks_until > services_.uptime();
    const bool is_ping = is_one_of<protocol::Ping>(command);

    // The page closes its own browser's notices. A push that withdrew one would only show another.
    for (const Subscriber& subscriber : state_.club.find(*sender.key)->subscriptions) {
        if (subscriber.channel != Channel::push || !subscriber.heard.shown || (is_ping && !is_looking)) continue;
        receipts_.push_back({Receipt::Kind::withdrawn, *sender.key, subscriber.address});
    }
    if (!is_looking) return;
    settle_calls(sender.player,
                 [&](const Call& call) { return is_stored(call) && (!is_ping || !call.situation.turn); });
    const auto knock = news_.find({sender.player, NoticeKind::knock});
    if (knock != news_.end() && is_stored(knock->second)) news_.erase(knock);
}

void Notifier::settle_calls(PlayerId player, const std::function<bool(const Call&)>& has_seen) {
    std::erase_if(calls_, [&](const auto& entry) {
        const auto& [address, call] = entry;
        if (call.player != player || !has_seen(call)) return false;
        receipts_.push_back({Receipt::Kind::told, {player, address.first}, address.second, call.situation});
        return true;
    });
}

Uptime Notifier::due_of(const Call& call) const {
    return call.under_way || !is_stored(call) ? never : std::max(call.since, audience_.looks_until(call.player));
}

/// The news of a device is not held back, since the one that is looking may be that device.
Uptime Notifier::due_of(NewsSlot slot, const News& news) const {
    if (!is_stored(news)) return never;
    return slot.second == NoticeKind::device ? news.since : std::max(news.since, audience_.looks_until(slot.first));
}

/// A push takes the place of the one before it, so that is withdrawn only if the new one does not arrive.
bool Notifier::is_ready(const Address& address, const Withdrawal& withdrawal) const {
    const auto next = calls_.find(address);
    return is_stored(withdrawal) &&
           (withdrawal.subscriber.channel != Channel::push || next == calls_.end() || !next->second.under_way);
}

Uptime Notifier::due() const {
    const auto can_go = [&](const auto& entry) { return is_ready(entry.first, entry.second); };
    if (has_receipts() || std::ranges::any_of(withdrawals_, can_go)) return services_.uptime();
    Uptime first = never;
    for (const auto& [address, call] : calls_)
        first = std::min(first, due_of(call));
    for (const auto& [slot, news] : news_)
        first = std::min(first, due_of(slot, news));
    return first;
}

void Notifier::send_what_is_due() {
    const Uptime now = services_.uptime();
    for (auto& [address, call] : calls_) {
        if (due_of(call) <= now) send_call(address, call);
    }
    std::erase_if(withdrawals_, [&](const auto& entry) {
        const auto& [address, withdrawal] = entry;
        if (!is_ready(address, withdrawal)) return false;
        withdraw(withdrawal);
        receipts_.push_back({Receipt::Kind::withdrawn, {withdrawal.player, address.first}, address.second});
        return true;
    });
    std::erase_if(news_, [&](const auto& entry) {
        const auto& [player, kind] = entry.first;
        if (due_of(entry.first, entry.second) > now) return false;
        if (!state_.club.has_seat(player)) return true;
        Notice notice = notice_for(player, kind);
        notice.names = {entry.second.name};
        for (const Device& device : state_.club.find(player)->devices) {
            for (const Subscriber& subscriber : device.subscriptions) {
                if (kind != NoticeKind::daily || subscriber.wants_daily)
                    services_.notice_sender.send(notice, subscriber, {});
            }
        }
        return true;
    });
}

void Notifier::send_withdrawals() {
    for (const auto& [address, withdrawal] : std::exchange(withdrawals_, {}))
        withdraw(withdrawal);
}

Notice Notifier::notice_for(PlayerId player, NoticeKind kind) const {
    Notice notice{.room = state_.code, .kind = kind, .room_name = state_.club.name};
    notice.is_own_turn = situation_of(state_, player).turn.has_value();
    if (notice.is_own_turn && state_.match->clock().deadline())
        notice.time_left = state_.match->clock().left(services_.uptime());
    return notice;
}

void Notifier::send_call(const Address& address, Call& call) {
    Notice notice = notice_for(call.player, call.kind);
    notice.names = names_in_call(state_, call.player, call.kind);
    notice.call = name_of_call(state_.key, call.situation);
    OnAnswer answered = within_room_([this, address, sent = call](const protocol::ServiceAnswer& answer, bool is_last) {
        on_answer(address, sent, answer, is_last);
    });
    call.under_way = std::make_shared<char>();
    services_.notice_sender.send(notice, *subscriber_at(call.player, address), {std::move(answered), call.under_way});
}

/// The call may have been overtaken while its request was under way. It is on the screen all the same.
void Notifier::on_answer(const Address& address, const Call& call, const protocol::ServiceAnswer& answer,
                         bool is_last) {
    const Subscriber* const subscriber = subscriber_at(call.player, address);
    if (subscriber == nullptr || !is_last) return;
    const Key key{call.player, address.first};
    if (answer.outcome == protocol::SendStatus::delivered) {
        const std::optional<Situation>& earlier = subscriber->heard.shown;
        if (subscriber->channel == Channel::ntfy && earlier && *earlier != call.situation)
            withdraw({call.player, *subscriber});
        withdrawals_.erase(address);
        receipts_.push_back({Receipt::Kind::shown, key, address.second, call.situation});
    }
    if (const auto owed = calls_.find(address); owed != calls_.end() && owed->second.situation == call.situation) {
        calls_.erase(owed);
        receipts_.push_back({Receipt::Kind::told, key, address.second, call.situation});
    }
}

void Notifier::withdraw(const Card& card) {
    const Notice notice{.room = state_.code,
                        .kind = NoticeKind::withdrawn,
                        .room_name = state_.club.name,
                        .call = name_of_call(state_.key, card.subscriber.heard.shown.value())};
    services_.notice_sender.send(notice, card.subscriber, {});
}

const Subscriber* Notifier::subscriber_at(PlayerId player, const Address& address) const {
    const Device* const device = state_.club.find(Key{player, address.first});
    return device == nullptr ? nullptr : device->subscriptions.find(address.second);
}

}  // namespace pasch::rooms
