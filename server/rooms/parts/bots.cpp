#include "rooms/parts/bots.hpp"

#include <algorithm>

#include "coach/bots.hpp"
#include "rooms/commands/play.hpp"

namespace pasch::rooms {
namespace {

using protocol::BotLevel;
using std::chrono::milliseconds;

/// After this a bot plays with whatever is solved, so that the people in its game do not wait.
Duration patience_with_solver(const Audience& audience) {
    return std::chrono::seconds(audience.has_viewer() ? 3 : 60);
}

/// Nobody is charged for a bot's move, so a table's bots together keep this far apart: further before a crowd, and
/// after a champion has weighed a whole sheet.
Duration spacing_after(BotLevel level, const rules::HouseRules& rules, std::size_t audience) {
    const int columns_weighed = level == BotLevel::champion ? rules.columns_to_choose_from() : 1;
    return milliseconds(std::max(50 * columns_weighed, static_cast<int>(audience)));
}

/// Long enough for people to see what has happened, and to take an entry back. In a hurry, only a moment for that
/// stays.
Duration pause_before_move(const RoomState& state, const rules::Turn& turn) {
    const Match& match = *state.match;
    const rules::Game& game = match.game();
    const bool ends_takeback = !game.is_together() && !game.fresh_entries().empty() &&
                               !match.is_entry_final(game.fresh_entries().front().turn.seat);
    if (ends_takeback) return milliseconds(state.hurried ? 700 : 2500);
    if (state.hurried) return Duration::zero();
    const bool has_shown_holds = match.shown_holds(turn) != turn.held;
    return milliseconds(turn.throws == 0 || has_shown_holds ? 700 : 1100);
}

coach::TableLookup table_for(BotLevel level, const rules::Game& game, rules::Seat seat, coach::ValueTables& tables) {
    if (!uses_solver(level)) return {};
    return tables.ask_for(game, seat, /*with_details=*/level == BotLevel::champion);
}

/// Whether this bot could move better if it waited for the solver.
bool needs_solver(BotLevel level, const rules::Game& game, const rules::Turn& turn, coach::ValueTables& tables) {
    return turn.throws > 0 &&
           table_for(level, game, turn.seat, tables).state == coach::TableLookup::State::being_solved;
}

}  // namespace

rules::Move bot_move(BotLevel level, const rules::Game& game, rules::Seat seat, coach::ValueTables& tables) {
    if (level == BotLevel::easy) return coach::easy_move(game, seat);
    const auto table = table_for(level, game, seat, tables).table;
    if (!table) return coach::medium_move(game, seat);
    return level == BotLevel::champion ? coach::champion_move(game, seat, *table)
                                       : coach::expert_move(game, seat, *table);
}

std::optional<Time> Bots::due() const {
    const RoomState& state = room().state;
    if (room().outbox.saving() || state.phase() != Phase::playing) return std::nullopt;
    if (!room().audience.has_viewer() && !state.runs_unattended()) return std::nullopt;
    std::optional<Time> first;
    for (const rules::Turn& turn : state.match->game().turns()) {
        if (const std::optional<Time> due = due_for(turn); due && (!first || *due < *first)) first = due;
    }
    return first ? std::max(*first, next_move_) : first;
}

void Bots::act() {
    const auto due_or_never = [&](const rules::Turn& turn) { return due_for(turn).value_or(Time::max()); };
    const rules::Turn longest_due = std::ranges::min(room().state.match->game().turns(), {}, due_or_never);
    const BotLevel level = room().state.occupants[longest_due.seat].playing_bot().value();
    move_for(longest_due, level);
    if (!room().services.limits.paces_bots) return;
    next_move_ = room().now() + spacing_after(level, room().state.rules, room().audience.size());
}

/// A spectator is company enough for a bot, but in a live game a stand-in plays only while a player is there.
std::optional<Time> Bots::due_for(const rules::Turn& turn) const {
    const RoomState& state = room().state;
    const Occupant& occupant = state.occupants[turn.seat];
    if (!turn.has_move() || !occupant.playing_bot()) return std::nullopt;
    if (occupant.stand_in && !state.is_attended() && !state.runs_unattended()) return std::nullopt;

    const bool is_paced = room().services.limits.paces_bots;
    const Time due = pause_since(turn.seat) + (is_paced ? pause_before_move(state, turn) : Duration::zero());
    return uses_solver(occupant.playing_bot()) ? std::max(due, next_look_at_solver_) : due;
}

Time Bots::pause_since(rules::Seat seat) const {
    const auto own = own_pause_since_.find(room().state.match->player_at(seat));
    return own == own_pause_since_.end() ? pause_since_ : std::max(pause_since_, own->second);
}

void Bots::move_for(const rules::Turn& turn, BotLevel level) {
    RoomState& state = room().state;
    const Services& services = room().services;
    Match& match = *state.match;
    const Time now = room().now();
    const bool is_patient = now < pause_since(turn.seat) + patience_with_solver(room().audience);
    if (needs_solver(level, match.game(), turn, services.tables) && is_patient) {
        next_look_at_solver_ = now + solver_poll_interval;
        return;
    }

    const rules::Move move = bot_move(level, match.game(), turn.seat, services.tables);
    const auto* const throw_again = std::get_if<rules::Throw>(&move);
    const bool shows_holds = services.limits.paces_bots && !state.hurried;
    if (shows_holds && throw_again != nullptr && throw_again->held != match.shown_holds(turn)) {
        const protocol::Hold hold{turn.step, throw_again->held};
        room().publish(must_succeed(rooms::act(state, {match.player_at(turn.seat), now, services}, hold)));
    } else {
        room().publish(must_succeed(play(match, {turn.seat, move, protocol::Actor::bot}, now)));
    }
}

void Bots::notice(Change& change) {
    if (change.turn) {
        begin_pause();
        own_pause_since_.clear();
    } else if (change.turn_of != PlayerId::nobody) {
        own_pause_since_[change.turn_of] = room().now();
    }
}

}  // namespace pasch::rooms
