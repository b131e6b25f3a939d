// A room's clients and their commands.

#include "rooms/room.hpp"

#include <fmt/format.h>

#include "rooms/checks.hpp"
#include "rooms/lobby.hpp"
#include "rooms/play.hpp"
#include "rooms/seating.hpp"
#include "rooms/tokens.hpp"
#include "rooms/views.hpp"

namespace pasch::rooms {

Room::Room(const Services& services, RoomKey key, Table table, std::function<void()> on_done)
    : services_(services),
      key_(key),
      table_(std::move(table)),
      on_done_(std::move(on_done)),
      timer_(services.clock.make_timer([this] { wake(); })),
      host_seen_(services.clock.now()),
      host_needed_since_(host_seen_),
      turn_changed_(host_seen_),
      last_used_(host_seen_) {
    settle();
}

void Room::attach(Client& client) {
    if (closed_) {
        client.dismiss("the room has left memory; connect again");
        return;
    }
    audience_.add(client);
    settle();
}

void Room::detach(Client& client) {
    remove(client);
    settle();
}

bool Room::has_joined(const Client& client) {
    const Listener* const listener = audience_.find(client);
    return listener != nullptr && listener->has_joined;
}

std::optional<ErrorCode> Room::handle(Client& client, const protocol::Request& request) {
    Listener* const sender = audience_.find(client);
    if (sender == nullptr) return ErrorCode::not_joined;
    const Verdict verdict =
        request.command ? dispatch(*sender, *request.command) : std::unexpected(request.command.error());
    if (!verdict) {
        refuse(client, verdict.error(), request.id);
    } else if (std::holds_alternative<protocol::Hint>(*request.command)) {
        open_hint_ = OpenHint{&client, table_.match->step(), request.id};
        answer_hint();
    }
    settle();
    return verdict ? std::nullopt : std::optional(verdict.error().code);
}

template <typename Command>
Room::Verdict Room::carry_out(Listener& sender, const Command& command) {
    return publish_if_accepted(act(table_, occasion_for(sender), command));
}

Room::Verdict Room::dispatch(Listener& sender, const protocol::Command& command) {
    if (const auto* const ping = std::get_if<protocol::Ping>(&command)) return carry_out(sender, *ping);
    if (is_join(command) && sender.player != PlayerId::nobody) {
        return refusal(ErrorCode::bad_message, "This connection has a seat already.");
    }
    if (!storage_ok_ || outbox_.is_full()) {
        return refusal(ErrorCode::storage_failed,
                       "The server cannot store anything just now. Play resumes when it can.");
    }
    if (!is_join(command) && !sender.has_joined) return refusal(ErrorCode::not_joined, "Send `join` first.");
    if (sender.player == table_.host) host_needed_since_ = services_.clock.now();
    return std::visit([&](const auto& chosen) { return carry_out(sender, chosen); }, command);
}

Room::Verdict Room::carry_out(Listener& sender, const protocol::JoinByName& command) {
    const std::string token = command.new_token.empty() ? draw_token(services_.entropy) : command.new_token;
    if (owner_of(table_, token) != PlayerId::nobody) return carry_out(sender, protocol::JoinByToken{token});

    const Verdict verdict = publish_if_accepted(sit_down(table_, occasion_for(sender), command, token));
    if (verdict) welcome(sender, table_.members.back().id, token);
    return verdict;
}

Room::Verdict Room::carry_out(Listener& sender, const protocol::JoinByToken& command) {
    const PlayerId player = owner_of(table_, command.token);
    if (player == PlayerId::nobody) return refusal(ErrorCode::bad_token, "No seat in this room has that token.");

    const std::vector<Client*> earlier = audience_.clients_of(player);
    if (earlier.empty()) publish(come_back(table_, player));
    welcome(sender, player, command.token);
    if (std::ssize(earlier) >= services_.limits.connections_per_seat) {
        dismiss(*earlier.front(), "this seat has too many connections");
    }
    return {};
}

Room::Verdict Room::carry_out(Listener& sender, const protocol::Spectate&) {
    const int places = services_.limits.spectators;
    if (!sender.has_joined && std::ssize(audience_.clients_of(PlayerId::nobody)) >= places) {
        return refusal(ErrorCode::room_full, fmt::format("All {} places to watch are taken.", places));
    }
    welcome(sender, PlayerId::nobody, {});
    return {};
}

// NOLINTNEXTLINE(readability-make-member-function-const): it would then lose to the template.
Room::Verdict Room::carry_out(Listener& sender, const protocol::Ping&) {
    sender.client->send(share(protocol::encode_pong(services_.clock.now())));
    return {};
}

Room::Verdict Room::carry_out(Listener& sender, const protocol::React& command) {
    if (auto objection = unless_seated(occasion_for(sender))) return *objection;
    outbox_.post({share(protocol::encode_reaction(sender.player, command.reaction))});
    return {};
}

Room::Verdict Room::carry_out(Listener& sender, const protocol::HandOver& command) {
    const std::string token = draw_token(services_.entropy);
    const Verdict verdict = publish_if_accepted(hand_over(table_, occasion_for(sender), command.player, token));
    if (verdict) outbox_.post({share(protocol::encode_seat_token(command.player, token)), sender.client});
    return verdict;
}

Room::Verdict Room::carry_out(Listener& sender, const protocol::ClaimHost&) {
    const Occasion occasion = occasion_for(sender);
    if (auto objection = unless_seated(occasion)) return *objection;
    const auto left =
        std::chrono::ceil<std::chrono::seconds>(host_needed_since_ + services_.limits.host_idle - occasion.now);
    if (left.count() > 0) {
        return refusal(ErrorCode::host_active,
                       fmt::format("The table has not waited long for its host. Try again in {} s.", left.count()));
    }
    publish(pass_host(table_, sender.player));
    return {};
}

Room::Verdict Room::carry_out(Listener& sender, const protocol::DeleteRoom&) {
    if (auto objection = unless_host(table_, occasion_for(sender))) return *objection;
    outbox_.writes().deletes_room = true;
    return {};
}

Room::Verdict Room::carry_out(Listener& sender, const protocol::Hint& command) {
    return check_hint(table_, occasion_for(sender), command.step);
}

Occasion Room::occasion_for(const Listener& sender) const {
    return {sender.player, services_.clock.now(), services_};
}

Room::Verdict Room::publish_if_accepted(Outcome outcome) {
    if (!outcome) return std::unexpected(std::move(outcome.error()));
    publish(std::move(*outcome));
    return {};
}

void Room::welcome(Listener& listener, PlayerId player, std::string_view token) {
    if (!audience_.has_viewer()) turn_changed_ = services_.clock.now();
    listener.player = player;
    listener.has_joined = true;
    const protocol::Welcome welcome = welcome_to(table_, player, token, services_.clock.now());
    outbox_.post({share(protocol::encode_welcome(welcome)), listener.client});
    outbox_.post({share(protocol::encode_state(rev_, whole_of(table_))), listener.client, /*is_state=*/true});
}

/// An error can reveal a move too, so it waits its turn. While storage fails, none comes from the table.
void Room::refuse(Client& client, const Error& error, protocol::MessageId id) {
    SharedText text = share(protocol::encode_error(error, id));
    if (storage_ok_ && !outbox_.is_full()) {
        outbox_.post({std::move(text), &client});
    } else {
        client.send(text);
    }
}

void Room::remove(Client& client) {
    const Listener* const listener = audience_.find(client);
    if (listener == nullptr) return;
    const PlayerId player = listener->player;
    audience_.remove(client);
    outbox_.forget(client);
    if (open_hint_ && open_hint_->client == &client) open_hint_.reset();
    last_used_ = services_.clock.now();
    if (closed_ || player == PlayerId::nobody || !audience_.clients_of(player).empty()) return;

    table_.connected.erase(player);
    if (player == table_.host) host_seen_ = services_.clock.now();
    publish({.event = protocol::Presence{player, false}, .players = {player}});
}

void Room::dismiss(Client& client, std::string_view reason) {
    remove(client);
    client.dismiss(reason);
}

}  // namespace pasch::rooms
