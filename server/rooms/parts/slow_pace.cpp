#include "rooms/parts/slow_pace.hpp"

#include <algorithm>

namespace pasch::rooms {
namespace {

/// A shorter fault is made up for only near the deadline. Doing so is a write, and on a slow disk the next fault.
constexpr Duration long_fault = std::chrono::minutes(1);

/// The reminder comes with a quarter of the time left.
Uptime time_of_reminder(const RunningClock& running, const TurnClock& clock) {
    return running.deadline - clock.allowance() / 4;
}

bool has_move_for_server(const RoomState& state) {
    if (!state.is_slow() || state.phase() != Phase::playing) return false;
    const rules::Game& game = state.match->game();
    if (game.first_to_move() == nullptr) return true;
    const auto is_for_bot = [&](const rules::Turn& turn) {
        return turn.has_move() && state.occupants[turn.seat].playing_bot();
    };
    return state.runs_unattended() && std::ranges::any_of(game.turns(), is_for_bot);
}

}  // namespace

SlowPace::SlowPace(RoomCore& room, Herald& herald) : Part(room), herald_(herald) {
    RoomState& state = room.state;
    if (!state.runs_unattended()) state.running_clock.reset();
    if (!state.running_clock) return;
    is_restored_ = state.alarm == at_once && !has_move_for_server(state);
    if (is_restored_) return;
    TurnClock& clock = state.match->clock();
    clock.run_until(room.services.uptime_origin + state.running_clock->deadline, room.now());
    clock.set_calendar_lead(room.services.clock.date() - room.now());
}

void SlowPace::update_alarm() {
    if (is_restored_) return;
    RoomState& state = room().state;
    const std::optional<RunningClock> before = std::exchange(state.running_clock, std::nullopt);
    state.alarm.reset();
    if (state.runs_unattended() && state.match->clock().deadline()) {
        const TurnClock& clock = state.match->clock();
        RunningClock& running = state.running_clock.emplace(*clock.deadline() - room().services.uptime_origin);
        const Uptime reminder = time_of_reminder(running, clock);
        running.has_reminded = before && before->has_reminded &&
                               (before->deadline == running.deadline || reminder <= room().services.uptime());
        state.alarm = running.has_reminded ? running.deadline : reminder;
    }
    if (has_move_for_server(state)) state.alarm = at_once;
}

/// Any change sets a stopped clock running.
void SlowPace::notice(Change&) {
    is_restored_ = false;
    update_alarm();
}

void SlowPace::make_up_for_fault() {
    const Time now = room().now();
    if (!room().can_store) {
        fault_began_ = now;
        return;
    }
    RoomState& state = room().state;
    if (!state.is_slow() || !state.match || !state.match->clock().deadline()) return;
    TurnClock& clock = state.match->clock();
    const Duration length = now - fault_began_;
    if (length < long_fault && length < clock.left(now)) return;
    clock.run_until(*clock.deadline() + length, now);
    room().publish({.event = protocol::ClockSwitched{}, .turn = true});
}

std::optional<Time> SlowPace::due() const {
    const RoomState& state = room().state;
    if (is_restored_) return Time{};
    if (!room().can_store || !state.running_clock || state.running_clock->has_reminded) return std::nullopt;
    return room().services.uptime_origin + time_of_reminder(*state.running_clock, state.match->clock());
}

void SlowPace::act() {
    if (is_restored_) {
        room().publish({.event = protocol::ClockSwitched{}, .turn = true});
        return;
    }
    room().state.running_clock->has_reminded = true;
    update_alarm();
    room().write_state();
    herald_.tell_movers(NoticeKind::reminder);
}

}  // namespace pasch::rooms
