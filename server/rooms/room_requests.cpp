#include <algorithm>

#include "protocol/rules/overloaded.hpp"
#include "protocol/wire/json_writer.hpp"
#include "protocol/wire/messages.hpp"
#include "rooms/club/commands.hpp"
#include "rooms/daily/playing.hpp"
#include "rooms/lobby/commands.hpp"
#include "rooms/match/commands.hpp"
#include "rooms/room.hpp"

namespace pasch::rooms {
namespace {

using Stage = Connection::Stage;

/// The page says so twice as often.
constexpr Duration length_of_look = std::chrono::seconds(20);

Error closed_to_spectators() {
    return {ErrorCode::door_closed, "The door is closed. Watching takes a member's token, or a `knock` with `watch`."};
}

std::unexpected<Error> link_is_ending() {
    return refusal(ErrorCode::room_not_found, "This link is just being given up.");
}

std::unexpected<Error> unknown_token() {
    return refusal(ErrorCode::bad_token, "No seat in this room has that token.");
}

std::unexpected<Error> cannot_store() {
    return refusal(ErrorCode::storage_failed, "The server cannot store anything just now. Play resumes when it can.");
}

}  // namespace

void Room::attach(Client& client, Origin origin) {
    if (is_closed_) client.dismiss("the room has left memory; connect again");
    run_for_client([&] { audience_.add(client, origin); });
}

void Room::detach(Client& client) {
    run_for_client([&] { remove(client); });
}

bool Room::has_business(const Client& client) {
    const Connection* const connection = audience_.find(client);
    return connection != nullptr &&
           (connection->has_joined() || connection->stage == Stage::plays_daily || connection->knock);
}

std::optional<ErrorCode> Room::handle(Client& client, const protocol::Request& request) {
    Connection* const sender = audience_.find(client);
    if (sender == nullptr || sender->stage > Stage::joined) return ErrorCode::not_joined;
    std::optional<ErrorCode> refused;
    run_for_client([&] {
        const Verdict verdict = request.command ? dispatch(*sender, *request.command, request.id)
                                                : std::unexpected(request.command.error());
        if (verdict) return;
        refuse(client, verdict.error(), request.id);
        refused = verdict.error().code;
    });
    return refused;
}

void Room::obey(const Order& order, WhenObeyed done) {
    change_and_confirm([&] { return carry_out(order); }, std::move(done));
}

void Room::subscribe(const TokenHash& token, const protocol::Notify& command, const OnAnswer& on_test,
                     WhenSubscribed done) {
    const auto subscribed = std::make_shared<Subscribed>();
    const auto change = [&](const Context& context) -> Verdict {
        auto outcome = rooms::subscribe(state_, context, command, on_test);
        if (!outcome) return std::unexpected(outcome.error());
        *subscribed = std::move(*outcome);
        commit();
        return {};
    };
    act_for(token, change, [subscribed, done = std::move(done)](const Verdict& verdict) {
        verdict ? done(std::move(*subscribed)) : done(std::unexpected(verdict.error()));
    });
}

void Room::change_paper(const TokenHash& token, const PaperPlan& plan, WhenObeyed done) {
    const bool is_outdated = plan.paper_games_so_far != state_.club.paper_games_so_far;
    const auto change = [&](const Context& context) -> Verdict {
        if (is_outdated) return {};
        auto write = accept_paper(state_, context, plan);
        if (!write) return std::unexpected(write.error());
        outbox_.writes().paper.push_back(std::move(*write));
        publish(protocol::ClubChanged{});
        return {};
    };
    act_for(token, change, [is_outdated, done = std::move(done)](const Verdict& verdict) {
        done(verdict && is_outdated
                 ? refusal(ErrorCode::stale_step, "Other results were added at the same time. Try again.")
                 : verdict);
    });
}

void Room::act_for(const TokenHash& token, const std::function<Verdict(const Context&)>& change, WhenObeyed done) {
    const auto as_device = [&]() -> Verdict {
        const std::optional<Key> key = state_.club.key_of(token);
        if (!key || key->holder == PlayerId::nobody) return unknown_token();
        return change(context_of(*key));
    };
    payers_.address = services_.meter->payers().address;
    change_and_confirm(as_device, std::move(done));
}

void Room::change_and_confirm(const std::function<Verdict()>& change, WhenObeyed done) {
    Verdict verdict = refusal(ErrorCode::room_damaged, "The server has met a fault in this room.");
    run([&] {
        if (state_.ending) {
            verdict = link_is_ending();
        } else {
            verdict = can_store() ? change() : cannot_store();
        }
        if (verdict) obeyed_.emplace_back(outbox_.save_of_latest_write(), std::move(done));
    });
    if (!verdict) done(verdict);
}

Room::Verdict Room::carry_out(const Order& order) {
    const Context context{.now = now(), .services = services_};
    const auto* const restore = std::get_if<Restore>(&order);
    if (restore != nullptr) publisher_.replace_games(restore->games);
    const Verdict verdict =
        publish_if_accepted(std::visit([&](const auto& each) { return act(state_, context, each); }, order));
    if (restore != nullptr) follow_restore();
    return verdict;
}

/// A `welcome` has the game's log, which no update can replace.
void Room::follow_restore() {
    while (const std::optional<protocol::Event> left = drop_unseated_player(state_, now()))
        publish(*left);
    for (Connection& each : audience_.all()) {
        if (each.has_joined()) welcome(each);
    }
}

Context Room::context_of(const Connection& sender) const {
    if (sender.player == PlayerId::nobody) return {.now = now(), .services = services_};
    return context_of(*sender.key);
}

Context Room::context_of(Key key) const {
    return {key.holder, key.device, state_.club.find(key)->is_confirmed(), now(), services_};
}

Room::Verdict Room::dispatch(Connection& sender, const protocol::Command& command, protocol::MessageId id) {
    notifier_.on_message(sender, command);
    if (const auto* const asked = std::get_if<protocol::Ping>(&command)) {
        ping(sender, *asked);
        return {};
    }
    if (state_.ending) return link_is_ending();
    if (is_one_of<protocol::Join>(command) &&
        (sender.player != PlayerId::nobody || sender.stage == Stage::plays_daily)) {
        return refusal(ErrorCode::bad_message, "This connection has a seat already.");
    }
    if (!can_store() || outbox_.is_full()) return cannot_store();
    if (sender.stage == Stage::plays_daily) return move_in_daily(sender, command);
    if (!sender.has_joined() &&
        !is_one_of<protocol::Join, protocol::Knock, protocol::AwaitKnock, protocol::CancelKnock>(command)) {
        return refusal(ErrorCode::not_joined, "Send `join` first.");
    }
    if (sender.player == state_.lobby.host) state_.host_active_at = now();

    const Context context = context_of(sender);
    const Overloaded carry_out{
        [](const protocol::Ping&) { return Verdict{}; },
        [&](const protocol::Join& join) {
            if (join.daily) return join_daily(sender, *join.token);
            if (join.spectate) return spectate(sender, join.token.value_or(""));
            return join.token ? join_by_token(sender, *join.token, join.new_token) : join_by_name(sender, join);
        },
        [&](const protocol::Hint& asked) { return hint(sender, {sender.client, asked.step, id}); },
        [&](const protocol::Knock& asked) { return knock(sender, asked); },
        [&](const protocol::AwaitKnock& asked) {
            await_knock(sender, hash_of(asked.token));
            return Verdict{};
        },
        [&](const protocol::CancelKnock& asked) {
            const TokenHash hash = hash_of(asked.token);
            if (sender.knock == hash) sender.knock.reset();
            if (const auto event = withdraw_knock(state_.club, hash)) publish(*event);
            await_knock(sender, hash);
            return Verdict{};
        },
        [&](const protocol::QuickStart& asked) {
            return publish_if_accepted(quick_start(state_, context, asked, [&](const auto& event) { publish(event); }));
        },
        [&](const protocol::React& react) -> Verdict {
            if (auto objection = unless_seated(context)) return *objection;
            outbox_.post({share(encode(protocol::Reacted{context.sender, react.reaction}))});
            return {};
        },
        [&](const protocol::Notify& notify) -> Verdict {
            const auto subscribed = rooms::subscribe(state_, context, notify);
            if (!subscribed) return std::unexpected(subscribed.error());
            commit();
            reply(sender, encode(subscribed->answer));
            return {};
        },
        [&](const auto& other) { return publish_if_accepted(act(state_, context, other)); },
    };
    return std::visit(carry_out, command);
}

Room::Verdict Room::publish_if_accepted(const ActResult& outcome) {
    if (!outcome) return std::unexpected(outcome.error());
    publish(*outcome);
    return {};
}

/// An error can reveal a move too, so it waits its turn. While storage fails, none comes from the room's state.
void Room::refuse(Client& client, const Error& error, protocol::MessageId id) {
    SharedText text = share(encode(protocol::Refusal{error, id}));
    if (can_store() && !outbox_.is_full()) {
        outbox_.post({std::move(text), &client});
    } else {
        client.send(text);
    }
}

void Room::ping(Connection& sender, const protocol::Ping& command) {
    // Whoever has been let in under someone else's name must not keep the notices from that person's own devices.
    const Person* const person = state_.club.find(sender.player);
    const bool may_hold_back = person != nullptr && person->is_surely_theirs(context_of(sender).is_confirmed);
    if (command.looking && may_hold_back) sender.looks_until = *command.looking ? now() + length_of_look : Uptime{};
    if (publisher_.has_calendar_moved()) commit();
    sender.client->send(share(encode(protocol::Pong{services_.clock.date()})));
}

/// Everyone sees that the mover has had a hint, once for each step.
Room::Verdict Room::hint(const Connection& sender, const Hints::Request& request) {
    if (!can_store()) return cannot_store();
    const auto text = hints_.ask(sender.player, request);
    if (!text) return std::unexpected(text.error());
    if (!*text) return {};
    if (state_.match->count_hint(*state_.match->seat_of(sender.player))) publish(protocol::Hinted{sender.player});
    outbox_.post({*text, sender.client});
    return {};
}

Room::Verdict Room::knock(Connection& sender, const protocol::Knock& command) {
    const ActResult outcome = rooms::knock(state_, context_of(sender), command, sender.origin, sender.knock);
    if (!outcome) return std::unexpected(outcome.error());
    sender.knock.reset();
    publish(*outcome);
    await_knock(sender, hash_of(command.new_token));
    return {};
}

void Room::await_knock(Connection& sender, const TokenHash& hash) {
    if (const Knock* const waiting = state_.club.knock_of(hash)) {
        sender.knock = hash;
        reply(sender, encode(protocol::Knocking{waiting->number}));
    } else {
        if (sender.knock == hash) sender.knock.reset();
        reply(sender, encode(protocol::KnockEnded{state_.club.key_of(hash).has_value()}));
    }
}

Room::Verdict Room::join_by_name(Connection& sender, const protocol::Join& command) {
    const std::string token = command.new_token.empty() ? draw_token(services_.entropy) : command.new_token;
    const TokenHash hash = hash_of(token);
    if (state_.club.key_of(hash)) return join_by_token(sender, token);

    const Verdict verdict = publish_if_accepted(sit_down(state_, context_of(sender), command, hash));
    if (verdict) enter(sender, *state_.club.key_of(hash), token);
    return verdict;
}

Room::Verdict Room::join_by_token(Connection& sender, const std::string& token, const std::string& new_token) {
    const Club& club = state_.club;
    const TokenHash new_hash = hash_of(new_token);
    const bool is_added_already = !new_token.empty() && club.key_of(new_hash);
    const std::string& shown = is_added_already ? new_token : token;

    const std::optional<Key> key = club.key_of(hash_of(shown));
    if (!key) return unknown_token();
    if (key->holder == PlayerId::nobody) return spectate(sender, shown);
    if (new_token.empty() || is_added_already) {
        enter(sender, *key, shown);
        return {};
    }
    const Verdict verdict = publish_if_accepted(add_device_by_link(state_, context_of(sender), *key, new_hash));
    if (verdict) enter(sender, *club.key_of(new_hash), new_token);
    return verdict;
}

Room::Verdict Room::spectate(Connection& sender, const std::string& token) {
    const std::optional<Key> key = token.empty() ? sender.key : state_.club.key_of(hash_of(token));
    if (!state_.club.lets_watch(key)) return std::unexpected(closed_to_spectators());
    const int places = services_.limits.spectators;
    if (!sender.has_joined() && std::ssize(audience_.clients_of(PlayerId::nobody)) >= places) {
        return refusal(ErrorCode::room_full, fmt::format("All {} places to watch are taken.", places));
    }
    sender.key = key;
    welcome(sender);
    return {};
}

Room::Verdict Room::join_daily(Connection& sender, const std::string& token) {
    if (sender.has_joined())
        return refusal(ErrorCode::bad_message, "The game of the day needs a connection of its own.");
    const std::optional<Key> key = state_.club.key_of(hash_of(token));
    if (!key || key->holder == PlayerId::nobody) return unknown_token();
    daily_viewers_.end_day_if_over();
    if (auto objection = open_daily(state_, context_of(*key))) return *objection;
    note_seen(*state_.club.find(*key), services_.clock.date());
    commit();
    sender.stage = Stage::plays_daily;
    sender.key = key;
    sender.knock.reset();
    daily_viewers_.welcome(*sender.client, *key, token);
    limit_connections(sender);
    return {};
}

Room::Verdict Room::move_in_daily(const Connection& sender, const protocol::Command& command) {
    const auto finishers = [&] {
        return std::ranges::count(state_.daily->attempts, true, &protocol::DailyAttempt::is_finished);
    };
    const bool has_none_finished = finishers() == 0;
    const PlayerId player = sender.key->holder;
    const ActResult outcome =
        play_daily(state_, context_of(*sender.key), daily_viewers_.day_of(*sender.client), command);
    if (!outcome) return std::unexpected(outcome.error());
    commit();
    daily_viewers_.tell(player, *outcome);
    if (has_none_finished && finishers() > 0) notifier_.tell_of_daily(player);
    return {};
}

/// A person who comes back takes their seat from a bot that stood in, and an owner is host again.
void Room::enter(Connection& connection, Key key, std::string_view token) {
    const PlayerId player = key.holder;
    Device& device = *state_.club.find(key);
    note_seen(device, services_.clock.date());
    if (device.is_confirmed() && state_.club.is(Role::owner, player)) return_host_to(state_, player);
    if (state_.connected.insert(player).second) {
        state_.set_stand_in(player, std::nullopt);
        publish(protocol::Presence{player, true});
    } else if (state_.lobby.host != announced_host_) {
        publish(protocol::HostChanged{player});
    } else {
        commit();
    }
    connection.player = player;
    connection.key = key;
    connection.token = token;
    welcome(connection);
    limit_connections(connection);
}

void Room::limit_connections(const Connection& newest) {
    const auto has_device = [&](const Connection& each) {
        return each.key == newest.key && (each.player != PlayerId::nobody || each.stage == Stage::plays_daily);
    };
    if (std::ranges::count_if(audience_.all(), has_device) <= services_.limits.connections_per_device) return;
    const auto is_other = [&](const Connection& each) { return has_device(each) && &each != &newest; };
    Client& oldest = *std::ranges::find_if(audience_.all(), is_other)->client;
    remove(oldest);
    oldest.dismiss("this device has too many connections");
}

void Room::welcome(Connection& connection) {
    if (publisher_.has_calendar_moved()) commit();
    if (state_.match && surroundings().viewers == 0) state_.match->begin_bots_pause(now());
    connection.stage = Stage::joined;
    publisher_.welcome(connection);
    win_chances_.on_welcome(connection);
}

void Room::remove(Client& client) {
    const Connection* const found = audience_.find(client);
    if (found == nullptr) return;
    const Connection gone = *found;
    audience_.remove(client);
    outbox_.forget(client);
    hints_.forget(client);
    daily_viewers_.forget(client);
    last_used_ = now();
    if (is_closed_ || gone.player == PlayerId::nobody) return;
    note_seen(*state_.club.find(*gone.key), services_.clock.date());
    audience_.clients_of(gone.player).empty() ? publish_absence(gone.player) : commit();
}

void Room::publish_absence(PlayerId player) {
    if (state_.connected.erase(player) > 0) publish(protocol::Presence{player, false});
}

void Room::follow_club() {
    const Club& club = state_.club;
    std::vector<PlayerId> with_fewer_connections;
    for (Connection& each : audience_.all()) {
        if (each.knock && club.knock_of(*each.knock) == nullptr) await_knock(each, TokenHash(*each.knock));
        if (each.stage == Stage::plays_daily && club.find(*each.key) == nullptr) {
            each.stage = Stage::shut_out;
            daily_viewers_.forget(*each.client);
            outbox_.post({.text = share(encode(protocol::Refusal{unknown_token().error()})),
                          .to = each.client,
                          .is_last = true});
        }
        if (!each.has_joined()) continue;

        const bool has_lost_seat = each.player != PlayerId::nobody && club.find(*each.key) == nullptr;
        if (has_lost_seat) with_fewer_connections.push_back(std::exchange(each.player, PlayerId::nobody));
        if (each.player == PlayerId::nobody && !club.lets_watch(each.key)) {
            each.stage = Stage::shut_out;
            hints_.forget(*each.client);
            const SharedText text = share(encode(protocol::Refusal{closed_to_spectators()}));
            outbox_.post({.text = text, .to = each.client, .is_last = true});
        } else if (has_lost_seat) {
            welcome(each);
        }
    }
    for (const PlayerId player : with_fewer_connections) {
        if (audience_.clients_of(player).empty()) publish_absence(player);
    }
    daily_viewers_.follow_merges();
}

}  // namespace pasch::rooms
