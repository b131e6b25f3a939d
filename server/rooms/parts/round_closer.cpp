#include "rooms/parts/round_closer.hpp"

#include <algorithm>

#include "rooms/commands/play.hpp"

namespace pasch::rooms {

std::optional<Time> RoundCloser::due() const {
    const RoomState& state = room().state;
    if (!room().can_store || room().outbox.saving() || state.phase() != Phase::playing) return std::nullopt;
    if (state.match->game().first_to_move() != nullptr) return std::nullopt;
    return std::max(state.match->last_entry_time(), resumed_at_) + room().services.limits.round_pause;
}

void RoundCloser::act() {
    Match& match = *room().state.match;
    const Attempt attempt{match.game().turns().front().seat, rules::CloseRound{}, protocol::Actor::clock};
    room().publish(must_succeed(play(match, attempt, room().now())));
}

}  // namespace pasch::rooms
