#include "rooms/match/tasks.hpp"

#include <algorithm>
#include <utility>

#include "rooms/match/commands.hpp"

namespace pasch::rooms {
namespace {

using protocol::Actor;
using Extent = Planner::Extent;

constexpr int timeouts_until_abandoned = 2;

/// A timer that is later than this shows that nobody could move: the server stood still, or the room was deleted.
/// The room of a slow game may have had to wait its turn to be loaded.
Duration most_lateness(const Match& match) {
    constexpr Duration least = std::chrono::milliseconds(500);
    return match.is_slow() ? std::max(least, match.clock().allowance() / 100) : least;
}

/// After this a bot plays with whatever is solved, so that the people in its game do not wait.
Duration patience_with_solver(const Surroundings& around) {
    return std::chrono::seconds(around.viewers > 0 ? 3 : 60);
}

/// A table's bots together keep this far apart, and further before a crowd, all of whom are sent each move.
Duration spacing_of_bots(const Surroundings& around) {
    return std::chrono::milliseconds(std::max(50, static_cast<int>(around.viewers)));
}

}  // namespace

void TaskRunner::carry_out(const Task& task) {
    switch (task.kind) {
        case Task::Kind::time_out: time_out(task.seat); break;
        case Task::Kind::close_round: make_move(task.seat, rules::CloseRound{}, Actor::clock); break;
        case Task::Kind::move_bot: move_bot(task.seat); break;
        case Task::Kind::remind: match_.clock_.note_reminder(); break;
    }
}

void TaskRunner::make_move(rules::Seat seat, rules::Move move, Actor by) {
    publish_(must_succeed(play(match_, {seat, std::move(move), by}, now_)));
}

coach::SheetLookup TaskRunner::tables_for(rules::Seat seat) {
    const std::optional<protocol::BotLevel> bot = match_.playing_bot(seat);
    if (!uses_solver(bot)) return {};
    return tables_.ask_for(match_.game(), seat, /*with_details=*/bot == protocol::BotLevel::champion);
}

/// Plays the rest of a turn at once, for a bot too. Where all throw together, each open turn is a task of its own.
void TaskRunner::time_out(rules::Seat seat) {
    TurnClock& clock = match_.clock_;
    if (clock.deadline() != match_.deadline_met_ && now_ - *clock.deadline() > most_lateness(match_)) {
        clock.stop(now_);
        if (!match_.is_slow()) return;
        clock.begin_anew(now_);
        ++match_.interruptions_;
        return;
    }
    match_.deadline_met_ = clock.deadline();

    const std::vector<rules::Move>* const plan = planner_.find(match_, seat, Extent::rest_of_turn);
    if (plan == nullptr) {
        if (!planner_.is_busy()) planner_.begin(match_, seat, Extent::rest_of_turn, tables_for(seat).tables);
        return;
    }
    if (match_.is_slow() && match_.plays_in_person(seat)) ++match_.seat(seat).timeouts;
    const Actor by = match_.playing_bot(seat) ? Actor::bot : Actor::clock;
    for (const rules::Move& move : *plan)
        make_move(seat, move, by);
    if (!is_abandoned()) return;
    match_.begin_pause(PlayerId::nobody);
    publish_(protocol::Paused{PlayerId::nobody, true});
}

bool TaskRunner::is_abandoned() const {
    for (rules::Seat seat = 0; seat < match_.game().seats(); ++seat) {
        const bool has_clock = match_.plays_in_person(seat) && !match_.game().has_late_turn(seat);
        if (has_clock && match_.seat(seat).timeouts < timeouts_until_abandoned) return false;
    }
    return match_.runs_unattended();
}

void TaskRunner::plan_bot_move(rules::Seat seat) {
    coach::SheetLookup lookup = tables_for(seat);
    const bool is_being_solved = lookup.state == coach::TableLookup::State::being_solved;
    if (is_being_solved && now_ < match_.pause_since(seat) + patience_with_solver(around_)) {
        match_.solver_rests_until_ = now_ + solver_poll_interval;
    } else {
        planner_.begin(match_, seat, Extent::one_move, std::move(lookup.tables));
    }
}

void TaskRunner::move_bot(rules::Seat seat) {
    const rules::Turn turn = *match_.game().turn_of(seat);
    const std::vector<rules::Move>* const plan = planner_.find(match_, seat, Extent::one_move);
    const bool has_choice = turn.throws > 0 || turn.awaits == rules::Awaits::gift;
    if (has_choice && plan == nullptr) {
        plan_bot_move(seat);
        return;
    }
    if (around_.paces_bots) match_.bots_rest_until_ = now_ + spacing_of_bots(around_);

    rules::Move move = has_choice ? plan->front() : rules::Throw{};
    const auto* const throw_again = std::get_if<rules::Throw>(&move);
    const bool shows_holds = around_.paces_bots && !around_.is_hurried;
    if (shows_holds && throw_again != nullptr && throw_again->held != match_.shown_holds(turn)) {
        match_.show_holds(seat, throw_again->held, now_);
        publish_(protocol::DiceHeld{match_.player_at(seat), throw_again->held});
    } else {
        make_move(seat, std::move(move), Actor::bot);
    }
}

}  // namespace pasch::rooms
