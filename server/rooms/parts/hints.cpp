#include "rooms/parts/hints.hpp"

#include <utility>

#include "coach/advice_json.hpp"
#include "coach/best_play.hpp"
#include "rooms/commands/play.hpp"

namespace pasch::rooms {
namespace {

std::optional<coach::Reason> reason_for(const coach::Advice& advice, const coach::Position& position,
                                        const coach::ValueTable& table, rules::ColumnOrder order) {
    if (advice.moves.empty()) return std::nullopt;
    if (advice.moves.size() == 1) return coach::OnlyMove{};
    return coach::explain(position, table, order, advice.moves[0], advice.moves[1]);
}

}  // namespace

std::expected<void, Error> Hints::ask(const Request& request) {
    using State = coach::TableLookup::State;
    const auto seat = check(request);
    if (!seat) return std::unexpected(seat.error());
    const auto [state, table, progress] = room().services.tables.ask_for(room().state.match->game(), *seat);
    if (state == State::no_room) {
        return refusal(ErrorCode::coach_busy, "The coach is taken up by other games' house rules. Try again later.");
    }

    forget(*request.client);
    if (state == State::ready) {
        answer(request, *seat, *table);
    } else {
        waiting_.push_back(request);
        next_look_at_solver_ = room().now() + solver_poll_interval;
    }
    return {};
}

void Hints::forget(const Client& client) {
    std::erase_if(waiting_, [&](const Request& request) { return request.client == &client; });
}

std::optional<Time> Hints::due() const {
    return waiting_.empty() ? std::nullopt : std::optional(next_look_at_solver_);
}

void Hints::act() {
    for (const Request& request : std::exchange(waiting_, {})) {
        if (const auto verdict = ask(request); !verdict) room().refuse(*request.client, verdict.error(), request.id);
    }
}

void Hints::notice(Change&) {
    if (room().state.phase() == Phase::lobby) last_hinted_steps_.clear();
}

std::expected<rules::Seat, Error> Hints::check(const Request& request) const {
    if (!room().can_store) return std::unexpected(explain(StoreFault::failed));
    const CommandContext context{request.player, room().now(), room().services};
    auto seat = seat_of_mover(room().state, context, request.step);
    if (!seat || room().state.may_have_hints(room().state.occupants[*seat])) return seat;
    return refusal(ErrorCode::illegal_move, "This table plays without hints.");
}

/// Everyone sees that the mover has had a hint, once for each step.
void Hints::answer(const Request& request, rules::Seat seat, const coach::ValueTable& table) {
    const rules::Game& game = room().state.match->game();
    const coach::Position position = coach::position_of(game, seat);
    const coach::Advice advice = coach::advise(position, coach::best_play(table, game.rules().column_order));
    if (std::exchange(last_hinted_steps_[request.player], request.step) != request.step) {
        ++room().state.find(request.player)->hints;
        room().publish({.event = protocol::Hinted{request.player}, .players = {request.player}});
    }
    const std::string hint = coach::encode_hint(request.step, position, advice, coach::is_exact(position, table),
                                                reason_for(advice, position, table, game.rules().column_order));
    room().outbox.post({share(hint), request.client});
}

}  // namespace pasch::rooms
