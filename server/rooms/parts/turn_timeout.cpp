#include "rooms/parts/turn_timeout.hpp"

#include "coach/bots.hpp"
#include "rooms/commands/play.hpp"
#include "rooms/parts/bots.hpp"

namespace pasch::rooms {
namespace {

/// A timer that is later than this shows that the server stood still, and so that nobody could move.
constexpr Duration most_lateness = std::chrono::milliseconds(500);

constexpr Duration least_calendar_move = std::chrono::milliseconds(250);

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
    return match && match->game().first_to_move() != nullptr ? match->clock().deadline() : std::nullopt;
}

/// A bot that runs out of time only drops its pauses.
void TurnTimeout::act() {
    Match& match = *room().state.match;
    const Time now = room().now();
    if (now - std::max(*match.clock().deadline(), std::exchange(last_act_, now)) > most_lateness) {
        match.clock().stop(now);
        publish_switch();
        return;
    }

    const rules::Game& game = match.game();
    const rules::Seat seat = game.first_to_move()->seat;
    const std::optional<protocol::BotLevel> bot = room().state.occupants[seat].playing_bot();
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
    if (state.phase() != Phase::playing || state.is_attended()) return;
    state.stopped_clock = StoppedClock{state.match->game().latest_step(), clock.left(now)};
}

bool TurnTimeout::needs_switch() const {
    const RoomState& state = room().state;
    if (!state.match || !state.match->clock().is_in_use()) return false;
    const bool should_run = state.phase() == Phase::playing && room().can_store && state.is_attended();
    return should_run != state.match->clock().deadline().has_value();
}

}  // namespace pasch::rooms
