#include "simulation/auditor.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <nlohmann/json.hpp>

#include "rooms/delivery/view_of.hpp"
#include "simulation/game_checks.hpp"
#include "support/expect.hpp"
#include "support/invariants.hpp"

namespace pasch::tests {
namespace {

using rooms::RoomState;

/// It gets a `welcome` at every step, which is not worth parsing.
class Spectator final : public FakeClient {
public:
    using FakeClient::FakeClient;

    void send(const rooms::SharedText& text) override {
        if (!text->starts_with(R"({"type":"welcome")")) FakeClient::send(text);
    }
};

std::string id_of(rooms::PlayerId player) {
    return "p" + std::to_string(static_cast<int>(player));
}

/// Presence, holds and the deadline are not meant to survive a restart, so they are taken from what is shown.
void check_shown_is_stored(const View& view, RoomState stored) {
    for (const rooms::Person& person : stored.club.people) {
        if (person.has_seat() && view.player(id_of(person.id)).at("connected") == true)
            stored.connected.insert(person.id);
    }
    rooms::View restored = view_of(stored, {});
    for (auto& [player, turn] : restored.turns) {
        const Json* const shown = view.turn_for(id_of(player));
        expect(shown != nullptr, "every stored turn is shown");
        turn.held = {};
        for (const int position : shown->at("held"))
            turn.held.insert(position);
        const Json& deadline = shown->at("deadline");
        turn.deadline.reset();
        if (!deadline.is_null()) turn.deadline = rooms::Time(rooms::Duration(deadline.get<std::int64_t>()));
    }
    const View after_restart(parse_message(rooms::encode_state(view.rev(), restored, rooms::PlayerId::nobody)));
    view.expect_same_as(after_restart, "a restart would show what the clients see");
}

/// Covers what no view shows, such as tokens.
void check_all_is_stored(const RoomState& state, const RoomState& stored) {
    expect(state.club == stored.club && state.lobby == stored.lobby, "the stored club and lobby are the room's");
    expect(state.daily == stored.daily, "the stored game of the day is the room's");
    expect(state.chat == stored.chat, "the stored chat is the room's");
    if (!state.match) return;
    expect(state.match->game() == stored.match->game(), "the stored game is the room's");
    expect(state.match->notes({}).seats == stored.match->notes({}).seats, "the stored seats are the room's");
}

void check_presence(const RoomState& state, std::span<const FakeClient* const> clients) {
    std::set<std::string> present;
    for (const FakeClient* client : clients)
        present.insert(client->player());
    for (const rooms::Person& person : state.club.people) {
        const bool is_connected = state.connected.contains(person.id);
        expect(is_connected == present.contains(id_of(person.id)), "presence is true");
        expect(person.has_seat() || (person.devices.empty() && person.is_on_record),
               "whoever has gone keeps only their results");
        expect(person.role < rooms::Role::member || state.lobby.host != rooms::PlayerId::nobody,
               "a room with a member has a host");
        const auto seat = state.match ? state.match->seat_of(person.id) : std::nullopt;
        expect(!seat || !is_connected || !state.match->seat(*seat).stand_in, "a stand-in plays only for the absent");
    }
}

void check_door(const rooms::Club& club, std::span<const Person> people) {
    for (const Person& person : people) {
        const FakeClient* const client = person.client();
        if (client == nullptr || !client->view()) continue;
        const bool has_seat = club.key_of(rooms::hash_of(client->token())).has_value();
        expect(has_seat == !client->player().empty(), "a connection has a seat exactly while its device does");
        expect(has_seat || !club.is_closed || !club.screens.empty(), "behind a closed door, only screens watch");
    }
}

void check_add_up(const Json& chances) {
    double sum = 0;
    for (const Json& chance : chances)
        sum += chance.get<double>();
    expect(std::abs(sum - 1) < 0.001, "the chances to win add up to 1");
}

/// Null if nobody has a view.
const View* common_view(std::span<const FakeClient* const> clients) {
    const View* common = nullptr;
    for (const FakeClient* client : clients) {
        if (!client->view()) continue;
        if (common != nullptr) client->view()->expect_same_as(*common, "all clients see the same");
        common = &*client->view();
    }
    return common;
}

}  // namespace

void Auditor::check(std::span<const Person> people) {
    std::vector<const FakeClient*> clients;
    for (const Person& person : people) {
        if (person.client() != nullptr && person.client()->room()) clients.push_back(person.client());
    }
    check_events();
    ask_for_fresh_state(clients.empty() ? nullptr : &clients.front()->room()->current().club);

    FakeStore& store = world_.server.store();
    std::optional<RoomState> stored = RoomState::restore(
        world_.code, *store.read(world_.code, world_.server.directory().uptime()), world_.server.directory().uptime());
    expect(stored.has_value(), "what is stored can be loaded");
    if (stored->match) {
        const std::optional<std::string_view> broken = broken_invariant(stored->match->game());
        expect(!broken, broken.value_or(""));
        check_game_can_end(stored->match->game());
    }
    if (clients.empty()) return;

    if (const auto room = clients.front()->room(); !room->is_saving()) {
        check_all_is_stored(room->current(), *stored);
        check_presence(room->current(), clients);
        check_door(room->current().club, people);
    }
    if (spectator_ && spectator_->is_open()) clients.push_back(spectator_.get());
    const View* const view = common_view(clients);
    if (view == nullptr) return;
    expect(view->room().at("seed").is_null() || view->room().at("phase") == "finished", "the seed is kept secret");
    // Until a write is confirmed, the store is rightly ahead of the clients.
    if (!store.data_of(world_.code).has_unconfirmed_write) check_shown_is_stored(*view, std::move(*stored));
}

/// The answer waits its turn behind the updates, and the spectator compares it with their sum.
void Auditor::ask_for_fresh_state(const rooms::Club* club) {
    const auto lets_watch = [&](const std::string& token) {
        return club->lets_watch(club->key_of(rooms::hash_of(token)));
    };
    const auto token = club == nullptr ? world_.tokens.end() : std::ranges::find_if(world_.tokens, lets_watch);
    if (token == world_.tokens.end()) {
        spectator_.reset();
        return;
    }
    if (!spectator_ || !spectator_->is_open()) spectator_ = std::make_unique<Spectator>(world_.server, world_.code);
    spectator_->say(R"({"type":"join","spectate":true,"token":")" + *token + "\"}");
}

void Auditor::check_events() {
    if (!spectator_) return;
    for (const SharedJson& message : spectator_->take_messages()) {
        if (message->at("type") == "reaction") world_.count("reactions");
        if (message->at("type") == "win_chances") {
            check_add_up(message->at("win_chances"));
            world_.count("chances to win");
        }
        if (message->contains("room")) latest_restore_ = message->at("room").at("restored").dump();
        if (!message->contains("event")) continue;
        const Json& event = message->at("event");
        const std::string by = event.value("by", "");
        world_.count("event: " + event.at("type").get<std::string>() +
                     (by == "clock" || by == "bot" ? " by " + by : ""));
        if (!event.contains("step")) continue;

        const rooms::Step step = event.at("step");
        expect(steps_shown_.emplace(latest_restore_, step).second, "no step is played twice, but after a restore");
        const FakeStore::RoomData& data = world_.server.store().data_of(world_.code);
        const auto has_step = [&](const protocol::GameLog& game) {
            return std::ranges::count(game.moves, step, &protocol::LoggedMove::step) > 0;
        };
        expect(std::ranges::any_of(data.games.rbegin(), data.games.rend(), has_step) ||
                   std::ranges::any_of(data.discarded, has_step),
               "a move is stored before it is shown");
    }
}

}  // namespace pasch::tests
