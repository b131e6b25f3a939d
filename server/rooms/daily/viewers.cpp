#include "rooms/daily/viewers.hpp"

#include "protocol/wire/json_writer.hpp"
#include "rooms/daily/playing.hpp"
#include "rooms/delivery/view_of.hpp"

namespace pasch::rooms {

View DailyViewers::view_for(PlayerId player) const {
    const protocol::Daily& daily = *state_.daily;
    const protocol::DailyGame played = daily_game_of(state_, player);
    const rules::Game& game = played.game();
    const Person& person = *state_.club.find(player);
    const bool is_day_over = daily.is_over(protocol::local_day(services_.clock.date()));
    const bool is_running = !game.is_over() && !is_day_over;

    View view{{.code = state_.code.text(),
               .phase = is_running ? Phase::playing : Phase::finished,
               .seats = {player},
               .rules = game.rules(),
               .places = {{player, 1}},
               .ended_early = is_day_over && !game.is_over(),
               .commitment = protocol::commitment_to(daily.seed),
               .seed = is_day_over ? std::optional(daily.seed) : std::nullopt,
               .daily = protocol::iso_date(daily.day),
               .name = state_.club.name}};
    if (game.is_over()) view.room.winners = {player};
    view.players.push_back(
        {player, {.name = person.name.text(), .connected = true, .member = true, .look = person.look}});
    view.sheets.push_back({player, {game.player(0).sheet, game.total(0)}});
    if (is_running) view.turns.push_back({player, {game.turns().front(), game.turns().front().held}});
    return view;
}

void DailyViewers::welcome(Client& client, Key key, const std::string& token) {
    // Until someone has thrown, a newcomer brings the table's present rules.
    for (auto& [other, viewer] : viewers_) {
        if (!viewer.has_day_ended() && viewer.view.room.rules.scoring != state_.daily->scoring)
            update(other, viewer, protocol::Configured{}, view_for(viewer.player));
    }
    const protocol::Welcome welcome{.player = key.holder,
                                    .token = token,
                                    .device = key.device,
                                    .devices = devices_of(*state_.club.find(key.holder)),
                                    .now = services_.clock.date()};
    outbox_.post({share(encode(welcome)), &client});
    send_state(&client, viewers_[&client] = {.player = key.holder, .day = state_.daily->day});
}

void DailyViewers::tell(PlayerId player, const protocol::Event& event) {
    const PlayerId entry = state_.club.find(player)->entry();
    const auto* const hold = std::get_if<protocol::DiceHeld>(&event);
    for (auto& [client, viewer] : viewers_) {
        if (viewer.has_day_ended() || state_.club.find(viewer.player)->entry() != entry) continue;
        if (viewer.player != player) {
            if (hold == nullptr) send_state(client, viewer);
            continue;
        }
        View view = view_for(player);
        if (hold != nullptr && !view.turns.empty()) view.turns.front().second.held = hold->held;
        update(client, viewer, event, std::move(view));
    }
}

void DailyViewers::follow_merges() {
    for (auto& [client, viewer] : viewers_) {
        if (!viewer.has_day_ended() && attempt_holder(state_, viewer.player) != viewer.holder)
            send_state(client, viewer);
    }
}

void DailyViewers::send_state(Client* client, Viewer& viewer) {
    viewer.holder = attempt_holder(state_, viewer.player);
    viewer.view = view_for(viewer.player);
    outbox_.post({share(encode_state(viewer.rev, viewer.view, viewer.player)), client});
}

void DailyViewers::update(Client* client, Viewer& viewer, const protocol::Event& event, View view) {
    outbox_.post({share(encode_update(++viewer.rev, event, viewer.view, view).text), client});
    viewer.view = std::move(view);
}

/// The calendar may be set meanwhile, so the date is looked at each minute.
Uptime DailyViewers::due() const {
    if (std::ranges::all_of(viewers_, [](const auto& each) { return each.second.has_day_ended(); })) return never;
    const Duration left = protocol::end_of(state_.daily->day) - services_.clock.date();
    return services_.uptime() + std::clamp<Duration>(left, std::chrono::milliseconds(10), std::chrono::minutes(1));
}

void DailyViewers::end_day_if_over() {
    if (viewers_.empty() || !state_.daily->is_over(protocol::local_day(services_.clock.date()))) return;
    for (auto& [client, viewer] : viewers_) {
        if (viewer.has_day_ended()) continue;
        const protocol::Event event = viewer.view.turns.empty()
                                          ? protocol::Event(protocol::ClockSwitched{})
                                          : protocol::Ended{viewer.view.turns.front().second.turn.step};
        update(client, viewer, event, view_for(viewer.player));
    }
}

}  // namespace pasch::rooms
