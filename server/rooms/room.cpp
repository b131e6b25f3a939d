#include "rooms/room.hpp"

#include <fmt/format.h>

#include "protocol/rules/overloaded.hpp"
#include "protocol/wire/messages.hpp"
#include "rooms/commands/door.hpp"
#include "rooms/commands/house_rules.hpp"
#include "rooms/commands/lobby.hpp"
#include "rooms/commands/owning.hpp"
#include "rooms/commands/play.hpp"
#include "rooms/commands/roles.hpp"
#include "rooms/commands/seating.hpp"
#include "rooms/commands/subscribing.hpp"
#include "rooms/commands/tokens.hpp"
#include "rooms/commands/waiting.hpp"

namespace pasch::rooms {

Room::Room(const Services& room_services, RoomKey key, RoomState room_state, std::function<void()> on_done)
    : RoomCore(room_services, std::move(room_state)),
      on_done_(std::move(on_done)),
      last_used_(now()),
      timer_(services.clock.make_timer([this] { run([this] { wake(); }); })),
      saver_(*this, key, [this] {
          host_.renew_grace();
          closer_.renew_moment();
          timeout_.publish_switch();
          slow_pace_.make_up_for_fault();
      }) {
    set_timer();
}

void Room::run(const std::invocable auto& work) {
    if (is_closed_) return;
    const std::shared_ptr<Room> alive = shared_from_this();
    try {
        work();
        if (is_closed_) return;
        saver_.save_new_writes();
        set_timer();
    } catch (const std::exception& fault) {
        services.on_fault(state.code, fault);
        close({ErrorCode::room_damaged, "The server has met a fault in this room. What was shown is stored."});
    }
}

WhenStored<void> Room::reentering(WhenStored<void> callback) {
    return [self = shared_from_this(), callback = std::move(callback)](Stored<void> result) {
        self->run([&] { callback(result); });
    };
}

void Room::attach(Client& client) {
    if (is_closed_) client.dismiss("the room has left memory; connect again");
    run([&] { audience.add(client); });
}

void Room::detach(Client& client) {
    run([&] { remove(client); });
}

void Room::evict(const Error& reason) {
    run([&] { close(reason); });
}

void Room::leave_when_done() {
    run([&] {
        last_used_ = now() - services.limits.idle_in_memory;
        slow_pace_.update_alarm();
        write_state();
    });
}

void Room::forget(const protocol::Subscription& gone) {
    run([&] {
        for (Occupant& occupant : state.occupants)
            std::erase_if(occupant.subscriptions, [&](const auto& each) { return each.address == gone.address; });
        write_state();
    });
}

bool Room::has_joined(const Client& client) {
    const Listener* const listener = audience.find(client);
    return listener != nullptr && listener->has_joined;
}

std::optional<ErrorCode> Room::handle(Client& client, const protocol::Request& request) {
    Listener* const sender = audience.find(client);
    if (sender == nullptr) return ErrorCode::not_joined;
    std::optional<ErrorCode> refused;
    run([&] {
        const Verdict verdict = request.command ? dispatch(*sender, *request.command, request.id)
                                                : std::unexpected(request.command.error());
        if (verdict) return;
        refuse(client, verdict.error(), request.id);
        refused = verdict.error().code;
    });
    return refused;
}

Room::Verdict Room::dispatch(Listener& sender, const protocol::Command& command, protocol::MessageId id) {
    herald_.hear(sender, command);
    if (std::holds_alternative<protocol::Ping>(command)) {
        timeout_.follow_calendar();
        sender.client->send(share(protocol::encode_pong(services.clock.date())));
        return {};
    }
    if (outbox.ends_link()) return refusal(ErrorCode::room_not_found, "This link is just being given up.");
    if (is_join(command) && sender.player != PlayerId::nobody) {
        return refusal(ErrorCode::bad_message, "This connection has a seat already.");
    }
    if (!can_store || outbox.is_full()) {
        return refusal(ErrorCode::storage_failed,
                       "The server cannot store anything just now. Play resumes when it can.");
    }
    // Even when every place to watch is taken, a member can knock.
    const bool needs_place = !is_join(command) && !std::holds_alternative<protocol::Knock>(command);
    if (needs_place && !sender.has_joined) return refusal(ErrorCode::not_joined, "Send `join` first.");
    host_.note_command_from(sender.player);

    const CommandContext context{sender.player, now(), services};
    const Overloaded carry_out{
        [](const protocol::Ping&) { return Verdict{}; },
        [&](const protocol::JoinByName& joining) { return join(sender, joining); },
        [&](const protocol::JoinByToken& joining) { return join(sender, joining); },
        [&](const protocol::Spectate& joining) { return join(sender, joining); },
        [&](const protocol::ClaimHost&) { return publish_if_accepted(host_.claim(context)); },
        [&](const protocol::Hint& hint) { return hints_.ask({sender.client, sender.player, hint.step, id}); },
        [&](const protocol::React& react) -> Verdict {
            if (auto objection = unless_seated(context)) return *objection;
            outbox.post({share(protocol::encode_reaction(context.sender, react.reaction))});
            return {};
        },
        [&](const protocol::HandOver& asked) {
            const std::string token = draw_token(services.entropy);
            const Verdict verdict = publish_if_accepted(hand_over(state, context, asked.player, token));
            if (verdict) outbox.post({share(protocol::encode_seat_token(asked.player, token)), sender.client});
            return verdict;
        },
        [&](const protocol::Knock& knock) -> Verdict {
            const Outcome outcome = act(state, context, knock);
            if (!outcome) return std::unexpected(outcome.error());
            publish(*outcome);
            const int number = std::get<protocol::Knocked>(outcome->event).knock;
            outbox.post({share(protocol::encode_knocking(number)), sender.client});
            return {};
        },
        [&](const protocol::Notify& notify) -> Verdict {
            const auto answer = subscribe(state, context, notify);
            if (!answer) return std::unexpected(answer.error());
            write_state();
            outbox.post({share(protocol::encode_notify(*answer)), sender.client});
            return {};
        },
        [&](const auto& other) { return publish_if_accepted(act(state, context, other)); },
    };
    return std::visit(carry_out, command);
}

Room::Verdict Room::publish_if_accepted(Outcome outcome) {
    if (!outcome) return std::unexpected(std::move(outcome.error()));
    publish(std::move(*outcome));
    return {};
}

void Room::publish(Change change) {
    for (Part* part : parts_)
        part->notice(change);
    publisher_.publish(change);
    herald_.announce(change);
    if (change.unseated != PlayerId::nobody) {
        for (const Client* client : audience.clients_of(change.unseated))
            welcome(*audience.find(*client), PlayerId::nobody, {});
    }
    if (change.passes_host) publisher_.publish({.event = protocol::HostChanged{state.host}});
}

/// An error can reveal a move too, so it waits its turn. While storage fails, none comes from the room's state.
void Room::refuse(Client& client, const Error& error, protocol::MessageId id) {
    SharedText text = share(protocol::encode_error(error, id));
    if (can_store && !outbox.is_full()) {
        outbox.post({std::move(text), &client});
    } else {
        client.send(text);
    }
}

Room::Verdict Room::join(Listener& sender, const protocol::JoinByName& command) {
    const std::string token = command.new_token.empty() ? draw_token(services.entropy) : command.new_token;
    if (role_of(state, token)) return join(sender, protocol::JoinByToken{token});

    const Verdict verdict = publish_if_accepted(sit_down(state, {sender.player, now(), services}, command, token));
    if (verdict) welcome(sender, state.occupants.back().id, token);
    return verdict;
}

Room::Verdict Room::join(Listener& sender, const protocol::JoinByToken& command) {
    if (const OwnerKey* const key = owner_key_for(state, command.token)) {
        if (Verdict verdict = publish_if_accepted(redeem(state, {sender.player, now(), services}, *key)); !verdict)
            return verdict;
    }
    const PlayerId player = holder_of(state, command.token);
    if (player == PlayerId::nobody) return refusal(ErrorCode::bad_token, "No seat in this room has that token.");

    const std::vector<Client*> earlier = audience.clients_of(player);
    if (earlier.empty()) publish(come_back(state, player));
    welcome(sender, player, command.token);
    if (std::ssize(earlier) >= services.limits.connections_per_seat) {
        remove(*earlier.front());
        earlier.front()->dismiss("this seat has too many connections");
    }
    return {};
}

Room::Verdict Room::join(Listener& sender, const protocol::Spectate&) {
    const int places = services.limits.spectators;
    if (!sender.has_joined && std::ssize(audience.clients_of(PlayerId::nobody)) >= places) {
        return refusal(ErrorCode::room_full, fmt::format("All {} places to watch are taken.", places));
    }
    welcome(sender, PlayerId::nobody, {});
    return {};
}

void Room::welcome(Listener& listener, PlayerId player, std::string_view token) {
    timeout_.follow_calendar();
    if (!audience.has_viewer()) bots_.begin_pause();
    listener.player = player;
    listener.has_joined = true;
    publisher_.welcome(*listener.client, player, token, services.clock.date());
    win_chances_.welcome(listener);
}

void Room::remove(Client& client) {
    const Listener* const listener = audience.find(client);
    if (listener == nullptr) return;
    const PlayerId player = listener->player;
    audience.remove(client);
    outbox.forget(client);
    hints_.forget(client);
    last_used_ = now();
    if (is_closed_ || player == PlayerId::nobody || !audience.clients_of(player).empty()) return;

    state.connected.erase(player);
    publish({.event = protocol::Presence{player, false}, .players = {player}});
}

void Room::close(const Error& reason) {
    is_closed_ = true;
    const SharedText notice = share(protocol::encode_error(reason, std::nullopt));
    for (Client* client : audience.clients()) {
        client->send(notice);
        remove(*client);
        client->dismiss(name_of(reason.code));
    }
    timer_->set(std::nullopt);
    on_done_();
}

/// Ringing early does no harm, and costs less than setting the timer anew for every move.
void Room::set_timer() {
    std::optional<Time> first = unload_due();
    for (const Part* part : parts_) {
        if (const std::optional<Time> due = part->due(); due && (!first || *due < *first)) first = due;
    }
    if (!first || (timer_due_ && *timer_due_ <= *first)) return;
    timer_due_ = first;
    timer_->set(first);
}

void Room::wake() {
    const auto is_due = [now = now()](std::optional<Time> due) { return due && *due <= now; };
    timer_due_.reset();
    if (is_due(unload_due())) {
        is_closed_ = true;
        on_done_();
        return;
    }
    for (Part* part : parts_) {
        if (is_due(part->due())) part->act();
    }
}

std::optional<Time> Room::unload_due() const {
    const bool has_work = is_saving() || herald_.has_notices() || (state.alarm && *state.alarm <= services.uptime());
    if (!audience.empty() || has_work) return std::nullopt;
    return last_used_ + services.limits.idle_in_memory;
}

}  // namespace pasch::rooms
