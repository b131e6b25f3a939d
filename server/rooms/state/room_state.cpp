#include "rooms/state/room_state.hpp"

#include <algorithm>

namespace pasch::rooms {
namespace {

std::vector<PlayerId> ids_of(const std::vector<Occupant>& occupants, bool waiting) {
    std::vector<PlayerId> ids;
    for (const Occupant& occupant : occupants) {
        if (occupant.waiting == waiting) ids.push_back(occupant.id);
    }
    return ids;
}

bool is_consistent(const RoomState& state) {
    std::set<PlayerId> ids;
    for (const Occupant& occupant : state.occupants) {
        if (static_cast<int>(occupant.id) > state.players_so_far || !ids.insert(occupant.id).second) return false;
    }
    if (state.host != PlayerId::nobody && !ids.contains(state.host)) return false;
    if (!std::ranges::is_sorted(state.occupants, {}, &Occupant::waiting)) return false;
    if (state.in_lobby) return !state.match && state.waiting().empty();
    return state.match &&
           std::ranges::equal(state.seated(), state.match->setup().players, {}, {}, &protocol::Participant::id);
}

}  // namespace

std::optional<RoomState> RoomState::restore(const RoomCode& code, StoredRoom stored, Time now) {
    RoomState state{std::move(stored.snapshot), code};
    state.operator_edits = stored.operator_edits;
    state.alarm = stored.alarm;
    if (stored.game) state.match = Match::replay(*stored.game, now);
    if (!is_consistent(state)) return std::nullopt;

    if (state.match && state.stopped_clock && state.stopped_clock->step == state.match->game().latest_step()) {
        state.match->clock().set_left(state.stopped_clock->left, now);
    }
    for (auto& [number, line] : stored.chat) {
        state.chat_lines_so_far = number;
        state.chat.push_back(std::move(line));
    }
    return state;
}

Phase RoomState::phase() const {
    if (!match) return Phase::lobby;
    return match->game().is_over() ? Phase::finished : Phase::playing;
}

std::vector<PlayerId> RoomState::seated() const {
    return ids_of(occupants, /*waiting=*/false);
}

std::vector<PlayerId> RoomState::waiting() const {
    return ids_of(occupants, /*waiting=*/true);
}

bool RoomState::is_attended() const {
    return std::ranges::any_of(occupants, [&](const Occupant& occupant) {
        return !occupant.waiting && !occupant.left && connected.contains(occupant.id);
    });
}

bool RoomState::runs_unattended() const {
    return is_slow() && phase() == Phase::playing && std::ranges::any_of(occupants, &Occupant::plays_in_person);
}

std::vector<rules::Seat> RoomState::movers() const {
    std::vector<rules::Seat> seats;
    if (!match) return seats;
    for (const rules::Turn& turn : match->game().turns()) {
        if (turn.has_move() && occupants[turn.seat].plays_in_person()) seats.push_back(turn.seat);
    }
    return seats;
}

}  // namespace pasch::rooms
