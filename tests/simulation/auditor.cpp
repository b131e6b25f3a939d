#include "simulation/auditor.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <nlohmann/json.hpp>

#include "rooms/commands/roles.hpp"
#include "rooms/state/views.hpp"
#include "simulation/game_checks.hpp"
#include "support/expect.hpp"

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

/// Presence, holds and the deadline are not meant to survive a restart.
void copy_unstored_parts(const View& view, RoomState& state) {
    for (const rooms::Occupant& occupant : state.occupants) {
        if (!occupant.bot && view.player(id_of(occupant.id)).at("connected") == true)
            state.connected.insert(occupant.id);
    }
    if (!state.match) return;

    for (const rules::Turn& turn : state.match->game().turns()) {
        const Json* const shown = view.turn_for(id_of(state.match->player_at(turn.seat)));
        expect(shown != nullptr, "every stored turn is shown");
        rules::Held held;
        for (const int position : shown->at("held"))
            held.insert(position);
        state.match->show_holds(turn.seat, held);
        if (const Json& deadline = shown->at("deadline"); !deadline.is_null()) {
            const rooms::Time due{rooms::Duration(deadline.get<std::int64_t>())};
            state.match->clock().run(due);
            state.match->clock().set_left({}, due);
        }
    }
}

void check_shown_is_stored(const View& view, RoomState stored) {
    copy_unstored_parts(view, stored);
    const View after_restart(
        parse_message(protocol::encode_state(view.rev(), whole_of(stored, rooms::PlayerId::nobody))));
    view.expect_same_as(after_restart, "a restart would show what the clients see");
}

/// Covers what no view shows, such as tokens.
void check_all_is_stored(const RoomState& state, const RoomState& stored) {
    expect(static_cast<const rooms::Snapshot&>(state) == stored, "the stored checkpoint is the room's");
    expect(state.chat == stored.chat, "the stored chat is the room's");
    expect(!state.match || state.match->game() == stored.match->game(), "the stored game is the room's");
}

void check_presence(const RoomState& state, std::span<const FakeClient* const> clients) {
    std::set<std::string> present;
    for (const FakeClient* client : clients)
        present.insert(client->player());
    for (const rooms::Occupant& occupant : state.occupants) {
        expect(state.connected.contains(occupant.id) == present.contains(id_of(occupant.id)), "presence is true");
        expect(!may_host(state, occupant.id) || may_host(state, state.host), "a room with a member has one as host");
        expect(occupant.token_hash || occupant.role == rooms::Role::visitor, "only people with a seat have a role");
        expect(!occupant.bot || state.host != occupant.id, "no bot is host");
        expect(!occupant.stand_in || !state.connected.contains(occupant.id), "a stand-in plays only for the absent");
        expect(!occupant.left || state.host != occupant.id, "the host has not left");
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
    ask_for_fresh_state(!clients.empty());

    FakeStore& store = world_.server.store();
    std::optional<RoomState> stored =
        RoomState::restore(world_.code, *store.read(world_.code), world_.server.clock().now());
    expect(stored.has_value(), "what is stored can be loaded");
    if (stored->match) {
        const std::optional<std::string_view> broken = broken_invariant(stored->match->game());
        expect(!broken, broken.value_or(""));
        check_game_can_end(stored->match->game());
    }
    if (clients.empty()) return;

    clients.push_back(spectator_.get());
    if (const auto room = spectator_->room(); !room->is_saving()) {
        check_all_is_stored(room->current(), *stored);
        check_presence(room->current(), clients);
    }
    const View* const view = common_view(clients);
    if (view == nullptr) return;
    expect(view->room().at("seed").is_null() || view->room().at("phase") == "finished", "the seed is kept secret");
    // Until a write is confirmed, the store is rightly ahead of the clients.
    if (!store.data_of(world_.code).has_unconfirmed_write) check_shown_is_stored(*view, std::move(*stored));
}

/// The answer waits its turn behind the updates, and the spectator compares it with their sum.
void Auditor::ask_for_fresh_state(bool has_company) {
    if (!has_company) {
        spectator_.reset();
        return;
    }
    if (!spectator_ || !spectator_->is_open()) spectator_ = std::make_unique<Spectator>(world_.server, world_.code);
    spectator_->say(R"({"type":"join","spectate":true})");
}

void Auditor::check_events() {
    if (!spectator_) return;
    for (const SharedJson& message : spectator_->take_messages()) {
        if (message->at("type") == "reaction") world_.count("reactions");
        if (message->at("type") == "win_chances") {
            check_add_up(message->at("win_chances"));
            world_.count("chances to win");
        }
        if (!message->contains("event")) continue;
        const Json& event = message->at("event");
        const std::string by = event.value("by", "");
        world_.count("event: " + event.at("type").get<std::string>() +
                     (by == "clock" || by == "bot" ? " by " + by : ""));
        if (!event.contains("step")) continue;

        const rooms::Step step = event.at("step");
        expect(steps_shown_.insert(step).second, "no step is played twice");
        const auto& games = world_.server.store().data_of(world_.code).games;
        const auto has_step = [&](const protocol::GameLog& game) {
            return std::ranges::count(game.moves, step, &protocol::LoggedMove::step) > 0;
        };
        expect(std::ranges::any_of(games.rbegin(), games.rend(), has_step), "a move is stored before it is shown");
    }
}

}  // namespace pasch::tests
