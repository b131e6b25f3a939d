// What a room does by itself as time passes. One timer serves all of it.

#include <utility>

#include "coach/bots.hpp"
#include "protocol/messages.hpp"
#include "rooms/coaching.hpp"
#include "rooms/play.hpp"
#include "rooms/room.hpp"
#include "rooms/seating.hpp"

namespace pasch::rooms {
namespace {

constexpr Duration solver_poll_interval = std::chrono::milliseconds(100);

/// After this an expert bot plays with whatever is solved, so that the people at its table do not wait.
constexpr Duration patience_with_solver = std::chrono::seconds(3);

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
    const std::optional<Time> hint_due = open_hint_ ? std::optional(next_look_at_solver_) : std::nullopt;
    const std::optional<Time> due =
        earliest({retry_due_, stall_due_, hint_due, host_due(), turn_due(), bot_due(), unload_due()});

    // Ringing early does no harm, and costs less than setting the timer anew for every move.
    if (!due || (timer_due_ && *timer_due_ <= *due)) return;
    timer_due_ = due;
    timer_->set(due);
}

void Room::wake() {
    const std::shared_ptr<Room> alive = shared_from_this();
    const auto is_due = [now = services_.clock.now()](std::optional<Time> due) { return due && *due <= now; };
    timer_due_.reset();

    if (is_due(unload_due())) {
        closed_ = true;
        on_done_();
        return;
    }
    if (is_due(retry_due_)) {
        retry_due_.reset();
        save();
    }
    if (is_due(stall_due_)) {
        stall_due_.reset();
        set_storage_ok(false);
    }
    if (is_due(host_due())) publish(pass_host(table_, first_present(table_)));
    if (is_due(turn_due())) finish_turn();
    if (is_due(bot_due())) play_bot();
    if (open_hint_) answer_hint();
    settle();
}

std::optional<Time> Room::host_due() const {
    if (!storage_ok_ || table_.connected.empty() || table_.connected.contains(table_.host)) return std::nullopt;
    return host_seen_ + services_.limits.host_grace;
}

std::optional<Time> Room::turn_due() const {
    return table_.match ? table_.match->clock().deadline() : std::nullopt;
}

/// A spectator is company enough for a bot, but a stand-in plays only while a player is there.
std::optional<Time> Room::bot_due() const {
    if (is_saving() || !bot_to_move(table_) || !audience_.has_viewer()) return std::nullopt;
    if (mover_of(table_).stand_in && !table_.is_attended()) return std::nullopt;
    const Duration pause = services_.limits.paces_bots ? pause_before_move(*table_.match) : Duration::zero();
    return std::max(turn_changed_ + pause, next_look_at_solver_);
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
    if (should_run) {
        clock.run(now);
    } else {
        clock.stop(now);
    }
    change.turn = true;
    if (is_playing && !should_run) {
        table_.stopped_clock = StoppedClock{table_.match->step(), clock.left(now)};
        change.checkpoint = true;
    }
}

/// A bot that runs out of time only drops its pauses.
void Room::finish_turn() {
    Match& match = *table_.match;
    const rules::Game& game = match.game();
    const std::optional<protocol::BotLevel> bot = bot_to_move(table_);
    do {
        const Attempt attempt =
            bot ? Attempt{game.turn().seat, bot_move(*bot, game, services_.tables), protocol::Actor::bot}
                : Attempt{game.turn().seat, coach::move_for_timeout(game), protocol::Actor::clock};
        publish(play(match, attempt, services_.clock.now()).value());
    } while (!game.is_over() && game.turn().throws > 0);
}

void Room::play_bot() {
    Match& match = *table_.match;
    const Time now = services_.clock.now();
    const protocol::BotLevel level = bot_to_move(table_).value();
    if (needs_solver(level, match.game(), services_.tables) && now < turn_changed_ + patience_with_solver) {
        next_look_at_solver_ = now + solver_poll_interval;
        return;
    }

    const rules::Seat seat = match.game().turn().seat;
    const rules::Move move = bot_move(level, match.game(), services_.tables);
    const auto* const throw_again = std::get_if<rules::Throw>(&move);
    if (services_.limits.paces_bots && throw_again != nullptr && throw_again->held != match.shown_holds()) {
        const protocol::Hold hold{match.step(), throw_again->held};
        publish(act(table_, {match.player_at(seat), now, services_}, hold).value());
    } else {
        publish(play(match, {seat, move, protocol::Actor::bot}, now).value());
    }
}

void Room::answer_hint() {
    const auto [client, step, id] = *std::exchange(open_hint_, std::nullopt);
    const Occasion occasion = occasion_for(*audience_.find(*client));
    const Verdict allowed =
        storage_ok_ ? check_hint(table_, occasion, step) : std::unexpected(explain(StoreFault::failed));
    const auto hint = allowed ? hint_for(*table_.match, services_.tables) : std::unexpected(allowed.error());
    if (!hint) {
        refuse(*client, hint.error(), id);
    } else if (!*hint) {
        open_hint_ = OpenHint{client, step, id};
        next_look_at_solver_ = occasion.now + solver_poll_interval;
    } else {
        if (std::exchange(last_hinted_step_, step) != step) publish(count_hint(table_));
        outbox_.post({share(**hint), client});
    }
}

}  // namespace pasch::rooms
