#include "rooms/parts/bots.hpp"

#include <algorithm>

#include "coach/bots.hpp"
#include "rooms/commands/play.hpp"

namespace pasch::rooms {
namespace {

using protocol::BotLevel;
using std::chrono::milliseconds;

/// After this an expert plays with whatever is solved, so that the people in its game do not wait.
constexpr Duration patience_with_solver = std::chrono::seconds(3);

/// Long enough for people to see what has happened, and to take an entry back.
Duration pause_before_move(const Match& match) {
    const rules::Game& game = match.game();
    if (game.last_entry() && !match.last_entry_is_final()) return milliseconds(2500);
    const bool has_shown_holds = match.shown_holds() != game.turn().held;
    return milliseconds(game.turn().throws == 0 || has_shown_holds ? 700 : 1100);
}

/// Whether this bot could move better if it waited for the solver.
bool needs_solver(BotLevel level, const rules::Game& game, coach::ValueTables& tables) {
    if (level != BotLevel::expert || game.turn().throws == 0) return false;
    return tables.ask_for_mover(game).state == coach::TableLookup::State::being_solved;
}

}  // namespace

rules::Move bot_move(BotLevel level, const rules::Game& game, coach::ValueTables& tables) {
    if (level == BotLevel::easy) return coach::easy_move(game);
    const coach::TableLookup lookup = level == BotLevel::expert ? tables.ask_for_mover(game) : coach::TableLookup{};
    return lookup.table ? coach::expert_move(game, *lookup.table) : coach::medium_move(game);
}

/// A spectator is company enough for a bot, but a stand-in plays only while a player is there.
std::optional<Time> Bots::due() const {
    const RoomState& state = room().state;
    if (room().outbox.saving() || state.phase() != Phase::playing || !state.mover().playing_bot()) return std::nullopt;
    if (!room().audience.has_viewer() || (state.mover().stand_in && !state.is_attended())) return std::nullopt;
    const Duration pause = room().services.limits.paces_bots ? pause_before_move(*state.match) : Duration::zero();
    return std::max(pause_since_ + pause, next_look_at_solver_);
}

void Bots::act() {
    RoomState& state = room().state;
    const Services& services = room().services;
    Match& match = *state.match;
    const Time now = room().now();
    const BotLevel level = state.mover().playing_bot().value();
    if (needs_solver(level, match.game(), services.tables) && now < pause_since_ + patience_with_solver) {
        next_look_at_solver_ = now + solver_poll_interval;
        return;
    }

    const rules::Move move = bot_move(level, match.game(), services.tables);
    const auto* const throw_again = std::get_if<rules::Throw>(&move);
    if (services.limits.paces_bots && throw_again != nullptr && throw_again->held != match.shown_holds()) {
        const protocol::Hold hold{match.step(), throw_again->held};
        room().publish(must_succeed(rooms::act(state, {state.mover().id, now, services}, hold)));
    } else {
        room().publish(must_succeed(play(match, {match.game().turn().seat, move, protocol::Actor::bot}, now)));
    }
}

void Bots::notice(Change& change) {
    if (change.turn) begin_pause();
    const RoomState& state = room().state;
    const auto is_expert = [](const Occupant& occupant) {
        return !occupant.left && occupant.playing_bot() == BotLevel::expert;
    };
    if (state.phase() == Phase::playing && std::ranges::any_of(state.occupants, is_expert)) {
        room().services.tables.keep_ready(state.rules);
    }
}

}  // namespace pasch::rooms
