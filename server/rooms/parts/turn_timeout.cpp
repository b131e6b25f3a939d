#include "rooms/parts/turn_timeout.hpp"

#include "coach/bots.hpp"
#include "rooms/commands/play.hpp"
#include "rooms/parts/bots.hpp"

namespace pasch::rooms {

void TurnTimeout::publish_switch() {
    if (needs_switch()) room().publish({.event = protocol::ClockSwitched{}});
}

std::optional<Time> TurnTimeout::due() const {
    const std::optional<Match>& match = room().state.match;
    return match && match->game().first_to_move() != nullptr ? match->clock().deadline() : std::nullopt;
}

/// A bot that runs out of time only drops its pauses.
void TurnTimeout::act() {
    Match& match = *room().state.match;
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
    if (!needs_switch()) return;
    RoomState& state = room().state;
    TurnClock& clock = state.match->clock();
    const Time now = room().now();
    change.turn = true;
    if (!clock.deadline()) {
        clock.run(now);
        return;
    }
    clock.stop(now);
    if (state.phase() != Phase::playing) return;
    state.stopped_clock = StoppedClock{state.match->game().latest_step(), clock.left(now)};
}

bool TurnTimeout::needs_switch() const {
    const RoomState& state = room().state;
    if (!state.match || !state.match->clock().is_in_use()) return false;
    const bool should_run = state.phase() == Phase::playing && room().can_store && state.is_attended();
    return should_run != state.match->clock().deadline().has_value();
}

}  // namespace pasch::rooms
