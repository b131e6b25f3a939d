#include "rooms/state/match.hpp"

namespace pasch::rooms {
namespace {

constexpr std::size_t recent_moves_kept = 60;

template <typename... Kinds>
bool is_one_of(const rules::Event& event) {
    return (std::holds_alternative<Kinds>(event.what) || ...);
}

}  // namespace

Match::Match(protocol::GameSetup setup)
    : setup_(std::move(setup)),
      game_(setup_.new_game()),
      step_(setup_.first_step),
      clock_(std::chrono::seconds(setup_.rules.turn_seconds)) {}

std::optional<Match> Match::replay(const protocol::GameLog& log, Time now) {
    Match match(log.setup);
    for (const protocol::LoggedMove& move : log.moves) {
        if (move.step != match.step() || !match.game().can_apply(move.event)) return std::nullopt;
        match.apply(move, now);
    }
    return match;
}

void Match::apply(const protocol::LoggedMove& move, Time now) {
    const rules::Turn before = game_.turn();
    game_.apply(move.event);
    const rules::Turn& after = game_.turn();
    ++step_;

    const bool is_next_turn = after.throws == 0 && (before.throws > 0 || before.seat != after.seat);
    if (is_next_turn) clock_.next_turn(now);
    if (is_one_of<rules::TakenBack>(move.event) && !before.awaits_gift) clock_.previous_turn(now);
    if (is_one_of<rules::Scored, rules::Gifted>(move.event)) last_entry_is_final_ = move.by != protocol::Actor::player;
    if (is_one_of<rules::Scored>(move.event)) holds_at_entry_ = shown_holds_;
    if (after != before) shown_holds_ = is_one_of<rules::TakenBack>(move.event) ? holds_at_entry_ : after.held;
    if (!is_one_of<rules::Thrown, rules::Ended>(move.event)) remember(move);
}

void Match::remember(const protocol::LoggedMove& move) {
    if (recent_moves_.size() == recent_moves_kept) recent_moves_.erase(recent_moves_.begin());
    recent_moves_.push_back(move);
}

}  // namespace pasch::rooms
