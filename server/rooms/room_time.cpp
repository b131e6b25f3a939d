// What a room does by itself as time passes. One timer serves all of it.

#include "coach/rule_of_thumb.hpp"
#include "rooms/play.hpp"
#include "rooms/room.hpp"
#include "rooms/seating.hpp"

namespace pasch::rooms {
namespace {

std::optional<Time> earliest(std::initializer_list<std::optional<Time>> times) {
    std::optional<Time> first;
    for (const std::optional<Time>& time : times) {
        if (time && (!first || *time < *first)) first = time;
    }
    return first;
}

}  // namespace

/// Every call from outside ends with this: it saves what was written, and sets the timer.
void Room::settle() {
    if (closed_) return;
    if (outbox_.begin_save()) save();
    const std::optional<Time> due = earliest({retry_due_, host_due(), turn_due(), unload_due()});
    if (due != timer_due_) timer_->set(due);
    timer_due_ = due;
}

void Room::wake() {
    const std::shared_ptr<Room> alive = shared_from_this();
    const auto is_due = [now = services_.clock.now()](std::optional<Time> due) { return due && *due <= now; };
    timer_due_.reset();

    if (is_due(unload_due())) {
        close();
        return;
    }
    if (is_due(retry_due_)) {
        retry_due_.reset();
        save();
    }
    if (is_due(host_due())) {
        table_.host = first_present(table_);
        publish({.event = protocol::HostChanged{table_.host}, .checkpoint = true, .room = true});
    }
    if (is_due(turn_due())) finish_turn();
    settle();
}

std::optional<Time> Room::host_due() const {
    if (!storage_ok_ || table_.connected.empty() || table_.connected.contains(table_.host)) return std::nullopt;
    return host_seen_ + services_.limits.host_grace;
}

std::optional<Time> Room::turn_due() const {
    return table_.match ? table_.match->clock().deadline() : std::nullopt;
}

std::optional<Time> Room::unload_due() const {
    if (!audience_.empty() || is_saving()) return std::nullopt;
    return last_used_ + services_.limits.idle_in_memory;
}

/// Runs or stops the turn clock as the table now needs it, and adds that to the change.
void Room::switch_turn_clock(Change& change) {
    if (!table_.match || !table_.match->clock().is_in_use()) return;
    TurnClock& clock = table_.match->clock();
    const bool is_playing = table_.phase() == Phase::playing;
    const bool should_run = is_playing && storage_ok_ && table_.is_attended();
    if (should_run == clock.deadline().has_value()) return;

    const Time now = services_.clock.now();
    should_run ? clock.run(now) : clock.stop(now);
    change.turn = true;
    if (is_playing && !should_run) {
        table_.stopped_clock = StoppedClock{table_.match->step(), clock.left(now)};
        change.checkpoint = true;
    }
}

void Room::finish_turn() {
    Match& match = *table_.match;
    const rules::Game& game = match.game();
    do {
        const Attempt attempt{game.turn().seat, coach::move_for_timeout(game), protocol::Actor::clock};
        publish(play(match, attempt, services_.clock.now()).value());
    } while (!game.is_over() && game.turn().throws > 0);
}

}  // namespace pasch::rooms
