#include "rooms/parts/round_closer.hpp"

#include "rooms/commands/play.hpp"

namespace pasch::rooms {

std::optional<Time> RoundCloser::due() const {
    const RoomState& state = room().state;
    if (!room().can_store || state.phase() != Phase::playing) return std::nullopt;
    if (save_of_entry_)
        return room().outbox.saves_ended() >= *save_of_entry_ ? std::optional(room().now()) : std::nullopt;
    if (state.match->game().first_to_move() != nullptr) return std::nullopt;
    return moment_began_ + room().services.limits.round_pause;
}

void RoundCloser::act() {
    if (save_of_entry_) {
        save_of_entry_.reset();
        renew_moment();
        return;
    }
    Match& match = *room().state.match;
    const Attempt attempt{match.game().turns().front().seat, rules::CloseRound{}, protocol::Actor::clock};
    room().publish(must_succeed(play(match, attempt, room().now())));
}

void RoundCloser::notice(Change& change) {
    const auto* const moved = std::get_if<protocol::Moved>(&change.event);
    if (moved == nullptr || moved->move.by != protocol::Actor::player) return;
    const rules::Turn* const turn = room().state.match->game().turn_of(moved->move.event.seat);
    if (turn != nullptr && !turn->has_move()) save_of_entry_ = room().outbox.next_save();
}

}  // namespace pasch::rooms
