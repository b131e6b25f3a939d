#include "rooms/state/match.hpp"

namespace pasch::rooms {
namespace {

constexpr std::size_t recent_moves_kept = 60;

template <typename... Kinds>
bool is_one_of(const rules::Event& event) {
    return (std::holds_alternative<Kinds>(event.what) || ...);
}

/// `before` was the first open turn.
bool opens_turns(const rules::Event& event, const rules::Turn& before, const rules::Game& game) {
    if (game.is_over()) return false;
    if (game.is_together()) return is_one_of<rules::RoundClosed>(event);
    const rules::Turn& after = game.turns().front();
    return after.throws == 0 && (before.throws > 0 || before.seat != after.seat);
}

}  // namespace

Match::Match(protocol::GameSetup setup)
    : setup_(std::move(setup)),
      game_(setup_.new_game()),
      clock_(std::chrono::seconds(setup_.rules.turn_seconds)),
      seats_(setup_.players.size()) {}

std::optional<Match> Match::replay(const protocol::GameLog& log, Time now) {
    Match match(log.setup);
    for (const protocol::LoggedMove& move : log.moves) {
        if (!follows(move, match.game())) return std::nullopt;
        match.apply(move, now);
    }
    return match;
}

bool Match::has_move(PlayerId player) const {
    const std::optional<rules::Seat> seat = setup_.seat_of(player);
    const rules::Turn* const turn = seat ? game_.turn_of(*seat) : nullptr;
    return turn != nullptr && turn->has_move();
}

void Match::apply(const protocol::LoggedMove& move, Time now) {
    const rules::Event& event = move.event;
    const rules::Turn before = game_.turns().front();
    game_.apply(event);
    ++moves_made_;

    if (opens_turns(event, before, game_)) {
        ++turns_opened_;
        clock_.next_turn(now);
    }
    if (is_one_of<rules::TakenBack>(event)) {
        const bool had_passed_on = !game_.is_together() && before.awaits == rules::Awaits::move;
        if (had_passed_on) clock_.previous_turn(now);
        if (game_.is_together()) clock_.leave_a_moment(now);
    }

    SeatState& seat = seats_[event.seat];
    if (const auto* const thrown = std::get_if<rules::Thrown>(&event.what)) seat.shown_holds = thrown->held;
    if (is_one_of<rules::Scored, rules::Gifted>(event)) seat.is_entry_final = move.by != protocol::Actor::player;
    if (!is_one_of<rules::Thrown, rules::Ended>(event)) remember(move);
}

void Match::remember(const protocol::LoggedMove& move) {
    if (recent_moves_.size() == recent_moves_kept) recent_moves_.erase(recent_moves_.begin());
    recent_moves_.push_back(move);
}

}  // namespace pasch::rooms
