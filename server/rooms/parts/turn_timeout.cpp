#include "rooms/parts/turn_timeout.hpp"

#include <algorithm>

#include "coach/bots.hpp"
#include "rooms/commands/play.hpp"
#include "rooms/commands/waiting.hpp"
#include "rooms/parts/bots.hpp"

namespace pasch::rooms {
namespace {

constexpr Duration least_calendar_move = std::chrono::milliseconds(250);

constexpr int timeouts_until_abandoned = 2;

/// A timer that is later than this shows that nobody could move: the server stood still, or the room was deleted.
/// The room of a slow game may have had to wait its turn to be loaded.
Duration most_lateness(const RoomState& state) {
    constexpr Duration least = std::chrono::milliseconds(500);
    return state.is_slow() ? std::max(least, state.match->clock().allowance() / 100) : least;
}

bool is_abandoned(const RoomState& state) {
    return state.runs_unattended() && std::ranges::all_of(state.occupants, [](const Occupant& occupant) {
               return !occupant.plays_in_person() || occupant.timeouts >= timeouts_until_abandoned;
           });
}

}  // namespace

void TurnTimeout::publish_switch() {
    if (needs_switch()) room().publish({.event = protocol::ClockSwitched{}});
}

void TurnTimeout::follow_calendar() {
    if (has_calendar_moved() && room().state.match->clock().deadline())
        room().publish({.event = protocol::ClockSwitched{}});
}

bool TurnTimeout::has_calendar_moved() const {
    const std::optional<Match>& match = room().state.match;
    return match && std::chrono::abs(calendar_lead() - match->clock().calendar_lead()) >= least_calendar_move;
}

std::optional<Time> TurnTimeout::due() const {
    const std::optional<Match>& match = room().state.match;
    const bool awaits_move = room().can_store && match && match->game().first_to_move() != nullptr;
    return awaits_move ? match->clock().deadline() : std::nullopt;
}

void TurnTimeout::act() {
    RoomState& state = room().state;
    TurnClock& clock = state.match->clock();
    const Time now = room().now();
    if (now - std::max(*clock.deadline(), std::exchange(last_act_, now)) > most_lateness(state)) {
        clock.stop(now);
        if (state.is_slow()) clock.set_left(clock.allowance(), now);
        publish_switch();
        return;
    }

    const rules::Seat seat = state.match->game().first_to_move()->seat;
    Occupant& mover = state.occupants[seat];
    if (state.is_slow() && mover.plays_in_person()) ++mover.timeouts;
    finish_turn(seat);
    if (is_abandoned(state)) room().publish(pause(state, PlayerId::nobody));
}

/// A bot that runs out of time drops its pauses. Without those a champion would hold up the network thread, so it plays
/// as the expert.
void TurnTimeout::finish_turn(rules::Seat seat) {
    Match& match = *room().state.match;
    const rules::Game& game = match.game();
    std::optional<protocol::BotLevel> bot = room().state.occupants[seat].playing_bot();
    if (bot == protocol::BotLevel::champion) bot = protocol::BotLevel::expert;
    const auto is_under_way = [&] {
        const rules::Turn* const turn = game.turn_of(seat);
        return turn != nullptr && turn->has_move() && turn->throws > 0;
    };
    do {
        const Attempt attempt =
            bot ? Attempt{seat, bot_move(*bot, game, seat, room().services.tables), protocol::Actor::bot}
                : Attempt{seat, coach::move_for_timeout(game, seat), protocol::Actor::clock};
        room().publish(must_succeed(play(match, attempt, room().now())));
    } while (is_under_way());
}

void TurnTimeout::notice(Change& change) {
    RoomState& state = room().state;
    if (state.is_slow()) notice_slow_move(change);
    if (has_calendar_moved()) {
        state.match->clock().set_calendar_lead(calendar_lead());
        change.turn |= state.match->clock().is_in_use();
    }
    if (!needs_switch()) return;
    TurnClock& clock = state.match->clock();
    const Time now = room().now();
    change.turn = true;
    if (!clock.deadline()) {
        clock.run(now);
        return;
    }
    clock.stop(now);
    // Writing this down for a disk that is slow would be the next slow write, and so on for ever.
    if (state.phase() != Phase::playing || state.is_attended() || state.paused_by) return;
    state.stopped_clock = StoppedClock{state.match->game().latest_step(), clock.left(now)};
}

void TurnTimeout::notice_slow_move(Change& change) {
    RoomState& state = room().state;
    const auto* const moved = std::get_if<protocol::Moved>(&change.event);
    if (moved == nullptr) return;
    const bool is_in_person = moved->move.by == protocol::Actor::player;
    if (is_in_person) state.occupants[moved->move.event.seat].timeouts = 0;
    if (state.phase() != Phase::playing || (is_in_person && state.paused_by == PlayerId::nobody)) {
        end_pause(state, room().now());
        change.room = true;
    }
}

bool TurnTimeout::needs_switch() const {
    const RoomState& state = room().state;
    if (!state.match || !state.match->clock().is_in_use()) return false;
    const bool is_stopped = state.is_slow() ? state.paused_by.has_value() : !room().can_store;
    const bool has_players = state.is_attended() || state.runs_unattended();
    const bool should_run = state.phase() == Phase::playing && has_players && !is_stopped;
    return should_run != state.match->clock().deadline().has_value();
}

}  // namespace pasch::rooms
