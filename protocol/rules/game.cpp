#include "protocol/rules/game.hpp"

#include <algorithm>
#include <functional>

#include "protocol/rules/overloaded.hpp"

namespace pasch::rules {
namespace {

Seat maker_of(const FreshEntry& entry) {
    return entry.turn.seat;
}

template <std::predicate<Seat> Condition>
std::vector<Seat> others_in_order(const Game& game, Seat seat, Condition condition) {
    std::vector<Seat> others;
    for (int distance = 1; distance < game.seats(); ++distance) {
        const Seat other = (seat + distance) % game.seats();
        if (condition(other)) others.push_back(other);
    }
    return others;
}

}  // namespace

const WrittenEntry* Player::written_in(Field field, int column) const {
    const auto found = std::ranges::find_if(
        written, [&](const WrittenEntry& each) { return each.field == field && each.column == column; });
    return found == written.end() ? nullptr : &*found;
}

/// A turn that the clock or a stand-in has begun is finished with the server's dice.
bool Game::may_write(Seat seat) const {
    const Turn* const turn = is_together() || is_over() || has_late_turn(seat) ? turn_of(seat) : &turns_.front();
    if (turn == nullptr || turn->awaits != Awaits::move || turn->throws > 0) return false;
    return player(seat).has_own_dice && player(turn->seat).has_own_dice && !player(seat).left &&
           turns_left(rules_.scoring, player(seat).sheet) > 0;
}

const Turn* Game::turn_of(Seat seat) const {
    const std::span<const Turn> open = turns();
    const auto found = std::ranges::lower_bound(open, seat, {}, &Turn::seat);
    if (found != open.end() && found->seat == seat) return &*found;
    const std::span<const Turn> late = all_turns().last(late_turns_);
    const auto own = std::ranges::find(late, seat, &Turn::seat);
    return own == late.end() ? nullptr : &*own;
}

bool Game::has_late_turn(Seat seat) const {
    return std::ranges::count(all_turns().last(late_turns_), seat, &Turn::seat) > 0;
}

const Turn* Game::first_to_move() const {
    const std::span<const Turn> open = turns();
    const auto found = std::ranges::find_if(open, &Turn::has_move);
    return found == open.end() ? nullptr : &*found;
}

int Game::turns_to_come() const {
    int most = 0;
    for (Seat seat = 0; seat < seats(); ++seat) {
        if (player(seat).left || player(seat).is_catching_up) continue;
        const Turn* const turn = is_together() ? turn_of(seat) : nullptr;
        const int in_this_round = turn != nullptr && turn->awaits == Awaits::move ? 1 : 0;
        most = std::max(most, turns_left(rules_.scoring, player(seat).sheet) - in_this_round);
    }
    return most;
}

bool Game::takes_latecomers() const {
    const int rounds = rules_.columns * rules_.scoring.fields.size();
    const int played = rounds - turns_to_come() - (is_together() ? 1 : 0);
    return !is_over() && seats() > 1 && 3 * played < rounds;
}

const FreshEntry* Game::fresh_entry_of(Seat seat) const {
    const auto found = std::ranges::find(fresh_entries_, seat, maker_of);
    return found == fresh_entries_.end() ? nullptr : &*found;
}

bool Game::awaits_round(Seat seat, Field field, int column) const {
    const FreshEntry* const fresh = is_together() ? fresh_entry_of(seat) : nullptr;
    return fresh != nullptr && fresh->field == field && fresh->column == column;
}

/// Together, a latecomer who has just caught up has no turn until the next round.
Step Game::step_for(Seat seat) const {
    if (const Turn* const turn = turn_of(seat)) return turn->step;
    if (is_over()) return latest_step_;
    return is_together() ? latest_step_ + 1 : turns_.front().step;
}

Step Game::step_of(const Event& event) const {
    const bool is_for_all = is_together() && is_one_of<Ended, RoundClosed>(event.what);
    return is_for_all || is_one_of<DealtIn>(event.what) ? latest_step_ + 1 : step_for(event.seat);
}

std::vector<Seat> Game::opponents_of(Seat seat) const {
    return others_in_order(*this, seat, [&](Seat other) { return !player(other).left; });
}

std::vector<Seat> Game::gift_takers_for(Seat seat) const {
    return others_in_order(*this, seat,
                           [&](Seat other) { return !player(other).left && !player(other).is_catching_up; });
}

std::vector<Seat> Game::recipients_for(Seat seat) const {
    return others_in_order(*this, seat, [&](Seat other) {
        return !player(other).is_catching_up && (!player(other).left || std::ranges::count(left_in_round_, other) > 0);
    });
}

std::vector<std::optional<int>> Game::places() const {
    const bool is_in_round = is_together() && !is_over();
    std::vector<std::optional<int>> totals(players_.size());
    for (Seat seat = 0; seat < seats(); ++seat) {
        if (!player(seat).left) totals[seat] = is_in_round ? totals_before_round_[seat] : total(seat);
    }
    std::vector<std::optional<int>> best_first = totals;
    std::ranges::sort(best_first, std::greater{});

    std::vector<std::optional<int>> places(players_.size());
    for (Seat seat = 0; seat < seats(); ++seat) {
        const auto first_equal = std::ranges::lower_bound(best_first, totals[seat], std::greater{});
        if (totals[seat]) places[seat] = static_cast<int>(first_equal - best_first.begin()) + 1;
    }
    return places;
}

bool Game::has_entry() const {
    const auto is_begun = [](const Column& column) { return !column.filled().empty(); };
    return std::ranges::any_of(players_, [&](const Player& each) { return std::ranges::any_of(each.sheet, is_begun); });
}

std::vector<Seat> Game::winners() const {
    std::vector<Seat> winners;
    if (!is_over() || !has_entry()) return winners;
    const std::vector<std::optional<int>> place_of = places();
    for (Seat seat = 0; seat < seats(); ++seat) {
        if (place_of[seat] == 1) winners.push_back(seat);
    }
    return winners;
}

}  // namespace pasch::rules
