#include "protocol/rules/game.hpp"

#include <algorithm>
#include <functional>

#include "protocol/rules/overloaded.hpp"

namespace pasch::rules {

Game::Game(const HouseRules& rules, int seats, Seat starter)
    : rules_(rules),
      players_(seats, Player{.sheet = Sheet(rules.columns), .bonus_throws = rules.starting_bonus_throws}),
      turn_{.seat = starter} {}

std::vector<Seat> Game::opponents_of(Seat seat) const {
    std::vector<Seat> opponents;
    for (int distance = 1; distance < seats(); ++distance) {
        const Seat other = (seat + distance) % seats();
        if (!player(other).left) opponents.push_back(other);
    }
    return opponents;
}

std::vector<std::optional<int>> Game::places() const {
    std::vector<std::optional<int>> totals(players_.size());
    for (Seat seat = 0; seat < seats(); ++seat) {
        if (!player(seat).left) totals[seat] = total(seat);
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
    if (!over_ || !has_entry()) return winners;
    const std::vector<std::optional<int>> place_of = places();
    for (Seat seat = 0; seat < seats(); ++seat) {
        if (place_of[seat] == 1) winners.push_back(seat);
    }
    return winners;
}

bool Game::can_apply(const Event& event) const {
    const auto is_seat = [&](Seat seat) { return Range{0, seats() - 1}.contains(seat); };
    const auto is_face = [](int face) { return Range{1, face_count}.contains(face); };
    const auto is_open = [&](Field field, int column) {
        return index_of(field) < field_count && Range{0, rules_.columns - 1}.contains(column) &&
               mover().sheet[column].open(rules_.scoring).contains(field);
    };
    const auto can_give = [&](const Gift& gift) { return turn_.awaits_gift && std::ranges::all_of(gift, is_seat); };
    if (over_ || !is_seat(event.seat)) return false;

    const bool may_move = event.seat == turn_.seat && !turn_.awaits_gift;
    const Overloaded check{
        [&](const Thrown& thrown) {
            return may_move && std::ranges::all_of(thrown.dice, is_face) && (!thrown.bonus || mover().bonus_throws > 0);
        },
        [&](const Scored& scored) {
            return may_move && turn_.throws > 0 && is_open(scored.field, scored.column) &&
                   allowed::entry_points.contains(scored.entry.points) && std::ranges::all_of(scored.gift, is_seat);
        },
        [&](const Gifted& gifted) { return can_give(gifted.gift); },
        [&](const TakenBack&) { return last_entry_ && last_entry_->turn.seat == event.seat; },
        [&](const Left& left) { return left.gift.empty() || (event.seat != turn_.seat && can_give(left.gift)); },
        [](const Ended&) { return true; },
    };
    return std::visit(check, event.what);
}

void Game::apply(const Event& event) {
    std::visit([&](const auto& what) { on(event.seat, what); }, event.what);
}

void Game::on(Seat seat, const Thrown& thrown) {
    if (thrown.bonus) --players_[seat].bonus_throws;
    turn_.dice = thrown.dice;
    turn_.held = thrown.held;
    ++turn_.throws;
    last_entry_.reset();
}

void Game::on(Seat seat, const Scored& scored) {
    players_[seat].sheet[scored.column].fill(scored.field, scored.entry.points);
    last_entry_ = LastEntry{.turn = turn_, .field = scored.field, .column = scored.column};
    turn_.awaits_gift = scored.awaits_gift;
    if (!scored.awaits_gift) give_and_pass_turn(scored.gift);
}

void Game::on(Seat, const Gifted& gifted) {
    give_and_pass_turn(gifted.gift);
}

void Game::on(Seat seat, const TakenBack&) {
    players_[seat].sheet[last_entry_->column].reopen(last_entry_->field);
    for (const Seat recipient : last_entry_->gift)
        --players_[recipient].bonus_throws;
    turn_ = last_entry_->turn;
    ++turn_.takebacks;
    last_entry_.reset();
}

void Game::on(Seat seat, const Left& left) {
    players_[seat].left = true;
    if (last_entry_ && last_entry_->turn.seat == seat) last_entry_.reset();
    if (seat == turn_.seat) {
        pass_turn();
    } else if (!left.gift.empty()) {
        give_and_pass_turn(left.gift);
    }
}

void Game::on(Seat, const Ended&) {
    ended_early_ = true;
    finish();
}

void Game::give_and_pass_turn(const Gift& gift) {
    for (const Seat recipient : gift)
        ++players_[recipient].bonus_throws;
    last_entry_->gift = gift;
    pass_turn();
}

void Game::pass_turn() {
    for (int distance = 1; distance <= seats(); ++distance) {
        const Seat next = (turn_.seat + distance) % seats();
        if (!player(next).left && !writable_columns(rules_, player(next).sheet).empty()) {
            turn_ = Turn{.seat = next};
            return;
        }
    }
    ended_early_ = std::ranges::all_of(players_, &Player::left);
    finish();
}

void Game::finish() {
    over_ = true;
    last_entry_.reset();
}

}  // namespace pasch::rules
