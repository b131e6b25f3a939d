#include "rooms/match/match.hpp"

#include <algorithm>
#include <utility>

#include "protocol/rules/overloaded.hpp"

namespace pasch::rooms {
namespace {

constexpr std::size_t recent_moves_kept = 60;

/// `before` was the first open turn.
bool opens_turns(const rules::Event& event, const rules::Turn& before, const rules::Game& game) {
    if (game.is_over()) return false;
    if (game.is_together()) return is_one_of<rules::RoundClosed>(event.what);
    if (is_one_of<rules::Thrown, rules::TakenBack>(event.what)) return false;
    const rules::Turn& after = game.turns().front();
    if (after.awaits != rules::Awaits::move) return false;
    return !is_one_of<rules::Left>(event.what) || before.seat != after.seat || before.awaits != after.awaits;
}

/// Round a dice cup, the clock would write the server's dice on a real sheet.
Duration allowance_in(const protocol::GameSetup& setup) {
    const auto needs_no_clock = [](const protocol::Participant& each) {
        return each.own_dice || each.bot || each.dealt_in;
    };
    const bool is_by_hand =
        std::ranges::any_of(setup.players, [](const auto& each) { return each.own_dice && !each.dealt_in; }) &&
        std::ranges::all_of(setup.players, needs_no_clock);
    return std::chrono::seconds(is_by_hand ? 0 : setup.rules.turn_seconds);
}

}  // namespace

Match::Match(protocol::GameSetup setup, Uptime now)
    : setup_(std::move(setup)),
      commitments_{protocol::commitment_to(setup_.seed)},
      game_(setup_.new_game()),
      scorekeeper_(setup_),
      seats_(setup_.players.size()),
      trays_(setup_.players.size()),
      clock_(allowance_in(setup_)),
      changed_at_(now),
      last_entry_shown_at_(now) {
    if (std::ranges::any_of(setup_.players, &protocol::Participant::own_dice))
        values_ = protocol::writable_values(setup_.rules.scoring);
    for (rules::Seat seat = 0; seat < std::ssize(seats_); ++seat)
        seat_of_[player_at(seat)] = seat;
    for (const protocol::LaterSeed& later : setup_.later_seeds)
        commitments_.push_back(protocol::commitment_to(later.seed));
}

std::optional<Match> Match::restore(const protocol::GameLog& log, const MatchNotes& notes, Uptime now) {
    Match match(log.setup, now);
    for (const protocol::LoggedMove& move : log.moves) {
        if (!follows(move, match.game())) return std::nullopt;
        match.apply(move, now);
    }
    if (notes.seats.size() != match.seats_.size()) return std::nullopt;
    match.note_shown(match.moves_made_, now);
    match.seats_ = notes.seats;
    match.pause_ = notes.pause;
    match.interruptions_ = notes.interruptions;
    match.clock_.resume(notes.clock.value_or(TurnClock(match.clock_.allowance()).reading()), now);
    return match;
}

/// A live game's clock is stored only once everyone has gone, or each turn would be one more write.
MatchNotes Match::notes(const Surroundings& around) const {
    MatchNotes notes{.seats = seats_, .pause = pause_, .interruptions = interruptions_};
    const TurnClock::Reading& reading = clock_.reading();
    const bool is_part_used = !reading.deadline && reading.left != clock_.allowance();
    if (is_running() && (is_slow() ? reading.deadline.has_value() : is_part_used && !around.has_player)) {
        notes.clock = reading;
    }
    return notes;
}

protocol::Result Match::result() const {
    protocol::HintCounts hints;
    for (rules::Seat seat = 0; seat < game_.seats(); ++seat)
        hints[player_at(seat)] = seats_[seat].hints;
    return {scorekeeper_.result(setup_, game_, hints), protocol::all_time, setup_.rules};
}

std::optional<rules::Seat> Match::seat_of(PlayerId player) const {
    const auto found = seat_of_.find(player);
    return found == seat_of_.end() ? std::nullopt : std::optional(found->second);
}

bool Match::plays(PlayerId player) const {
    const std::optional<rules::Seat> seat = seat_of(player);
    return seat && !game_.player(*seat).left;
}

bool Match::has_move(PlayerId player) const {
    const std::optional<rules::Seat> seat = seat_of(player);
    const rules::Turn* const turn = seat ? game_.turn_of(*seat) : nullptr;
    return turn != nullptr && turn->has_move();
}

std::optional<protocol::BotLevel> Match::playing_bot(rules::Seat seat) const {
    const std::optional<protocol::BotLevel> bot = setup_.players[seat].bot;
    return bot ? bot : seats_[seat].stand_in;
}

std::vector<rules::Seat> Match::seats_to_move() const {
    std::vector<rules::Seat> seats;
    for (const rules::Turn& turn : game_.all_turns()) {
        if (turn.has_move() && plays_in_person(turn.seat)) seats.push_back(turn.seat);
    }
    return seats;
}

bool Match::runs_unattended() const {
    if (!is_slow() || !is_running()) return false;
    for (rules::Seat seat = 0; seat < game_.seats(); ++seat) {
        if (plays_in_person(seat)) return true;
    }
    return false;
}

/// Of tasks that are due at the same time, the first in the order of their kinds is next.
std::optional<Task> Match::next(const Surroundings& around) const {
    if (!is_running() || !around.can_store) return std::nullopt;

    const rules::Turn* const first = game_.first_to_move();
    if (first == nullptr) {
        const Uptime due = last_entry_shown_at_ == never ? never : last_entry_shown_at_ + around.round_pause;
        return Task{Task::Kind::close_round, due, game_.turns().front().seat};
    }

    std::optional<Task> next;
    const auto consider = [&](const std::optional<Task>& task) {
        if (task && (!next || task->due < next->due)) next = task;
    };
    const bool awaits_plan = around.is_planning && clock_.deadline() == deadline_met_;
    if (clock_.deadline() && !awaits_plan) consider(Task{Task::Kind::time_out, *clock_.deadline(), first->seat});
    consider(next_bot_move(around));
    if (is_slow() && clock_.reminder()) consider(Task{Task::Kind::remind, *clock_.reminder()});
    return next;
}

std::optional<Uptime> Match::alarm() const {
    const std::optional<Task> task = is_slow() ? next({}) : std::nullopt;
    if (!task) return std::nullopt;
    return task->kind == Task::Kind::time_out || task->kind == Task::Kind::remind ? task->due : at_once;
}

/// A spectator is company enough for a bot, but in a live game a stand-in plays only while a player is there.
std::optional<Task> Match::next_bot_move(const Surroundings& around) const {
    const bool is_unattended = runs_unattended();
    if (around.is_saving || around.is_planning || (around.viewers == 0 && !is_unattended)) return std::nullopt;

    std::optional<Task> first;
    for (const rules::Turn& turn : game_.all_turns()) {
        const std::optional<protocol::BotLevel> bot = playing_bot(turn.seat);
        if (!turn.has_move() || !bot) continue;
        if (seats_[turn.seat].stand_in && !around.has_player && !is_unattended) continue;

        Uptime due = pause_since(turn.seat);
        if (around.paces_bots) due += pause_before_move(turn, around.is_hurried);
        if (uses_solver(bot)) due = std::max(due, solver_rests_until_);
        if (!first || due < first->due) first = Task{Task::Kind::move_bot, due, turn.seat};
    }
    if (first) first->due = std::max(first->due, bots_rest_until_);
    return first;
}

/// Long enough for the dice to land, for people to see them, and to take an entry back. In a hurry, only a moment for
/// that stays.
Duration Match::pause_before_move(const rules::Turn& turn, bool is_hurried) const {
    using std::chrono::milliseconds;
    const bool ends_takeback = !game_.is_together() && !game_.fresh_entries().empty() &&
                               !is_entry_final(game_.fresh_entries().front().turn.seat);
    if (ends_takeback && !turn.is_late) return milliseconds(is_hurried ? 700 : 2500);
    if (is_hurried) return Duration::zero();
    const bool has_shown_holds = shown_holds(turn) != turn.held;
    return milliseconds(turn.throws == 0 || has_shown_holds ? 700 : 1600);
}

rules::Seat Match::add_seat(const protocol::Participant& player, std::optional<protocol::BotLevel> stand_in) {
    setup_.players.push_back(player);
    seats_.push_back({stand_in});
    trays_.emplace_back();
    if (player.own_dice) values_ = protocol::writable_values(setup_.rules.scoring);
    return seat_of_[player.id] = game_.seats();
}

void Match::apply(const protocol::LoggedMove& move, Uptime now) {
    const rules::Event& event = move.event;
    const rules::Turn before = is_running() ? game_.turns().front() : rules::Turn{};
    const bool is_written_by_host = move.by == protocol::Actor::host && is_one_of<rules::Scored>(event.what);
    const bool is_in_person = move.by == protocol::Actor::player || is_written_by_host;
    const bool is_aside = game_.has_late_turn(event.seat) || is_one_of<rules::DealtIn>(event.what);
    scorekeeper_.note(setup_, game_, move);
    game_.apply(event);
    ++moves_made_;
    latest_move_ = move;
    if (!is_one_of<rules::Thrown, rules::Ended>(event.what)) {
        if (recent_moves_.size() == recent_moves_kept) recent_moves_.erase(recent_moves_.begin());
        recent_moves_.push_back(move);
    }
    if (is_one_of<rules::Corrected>(event.what)) {
        ++trays_[event.seat].corrections;
        return;
    }
    if (!is_aside) move_clock(event, before, now);

    Tray& tray = trays_[event.seat];
    tray.changed_at = now;
    if ((!game_.is_together() && !is_aside) || is_one_of<rules::RoundClosed>(event.what)) changed_at_ = now;
    if (const auto* const thrown = std::get_if<rules::Thrown>(&event.what)) tray.shown_holds = thrown->held;
    if (is_one_of<rules::Scored, rules::Gifted>(event.what)) tray.is_entry_final = !is_in_person;
    if (const rules::Turn* const turn = game_.turn_of(event.seat);
        is_in_person && turn != nullptr && !turn->has_move()) {
        last_entry_ = moves_made_;
        last_entry_shown_at_ = never;
    }

    if (is_in_person) seats_[event.seat].timeouts = 0;
    if (is_one_of<rules::Left>(event.what)) seats_[event.seat].stand_in.reset();
    if (!is_running() || (is_in_person && has_paused_itself())) end_pause(now);
}

void Match::move_clock(const rules::Event& event, const rules::Turn& before, Uptime now) {
    if (opens_turns(event, before, game_)) {
        ++turns_opened_;
        clock_.next_turn(now);
    }
    if (!is_one_of<rules::TakenBack>(event.what)) return;
    if (game_.is_together()) {
        clock_.leave_a_moment(now);
    } else if (before.awaits == rules::Awaits::move) {
        clock_.previous_turn(now);
    }
}

void Match::show_holds(rules::Seat seat, rules::Held held, Uptime now) {
    trays_[seat].shown_holds = held;
    trays_[seat].changed_at = now;
}

bool Match::count_hint(rules::Seat seat) {
    const Step step = game_.step_for(seat);
    if (std::exchange(trays_[seat].hinted_at, step) == step) return false;
    ++seats_[seat].hints;
    return true;
}

void Match::follow(const Surroundings& around, Uptime now) {
    const bool is_held_up = is_slow() ? pause_.has_value() : !around.can_store;
    const bool should_run =
        clock_.is_in_use() && is_running() && !is_held_up && (around.has_player || runs_unattended());
    if (should_run == clock_.deadline().has_value()) return;
    should_run ? clock_.run(now) : clock_.stop(now);
    changed_at_ = now;
}

void Match::note_shown(int moves, Uptime now) {
    if (last_entry_shown_at_ == never && moves >= last_entry_) last_entry_shown_at_ = now;
}

/// In a slow game, a short fault is made up for only near the deadline. Doing so is a write, and on a slow disk the
/// next fault.
void Match::make_up_for_fault(Duration length, Uptime now) {
    constexpr Duration long_fault = std::chrono::minutes(1);
    last_entry_shown_at_ = std::max(last_entry_shown_at_, now);
    if (is_slow() && clock_.deadline() && (length >= long_fault || length >= clock_.left(now))) {
        clock_.postpone(length, now);
    }
}

void Match::forget_deadline(Uptime now) {
    ++interruptions_;
    clock_ = TurnClock(clock_.allowance());
    changed_at_ = last_entry_shown_at_ = now;
}

void Match::change_seed(const protocol::Seed& seed) {
    setup_.later_seeds.push_back({moves_made_, seed});
    commitments_.push_back(protocol::commitment_to(seed));
}

void Match::begin_pause(PlayerId by) {
    if (!pause_) ++interruptions_;
    pause_ = {by};
}

void Match::end_pause(Uptime now) {
    if (pause_) ++interruptions_;
    pause_.reset();
    clock_.begin_anew(now);
}

}  // namespace pasch::rooms
