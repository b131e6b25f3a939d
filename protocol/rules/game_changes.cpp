// The members of `Game` that change it.

#include <algorithm>
#include <ranges>

#include "protocol/rules/game.hpp"
#include "protocol/rules/gifts.hpp"
#include "protocol/rules/overloaded.hpp"

namespace pasch::rules {

Game::Game(const HouseRules& rules, int seats, Seat starter, Step first_step, std::span<const Seating> seatings)
    : rules_(rules),
      players_(seats, Player{.sheet = Sheet(rules.columns), .bonus_throws = rules.starting_bonus_throws}),
      latest_step_(first_step - 1) {
    for (Seat seat = 0; seat < std::ssize(seatings); ++seat) {
        const auto& [handicap, has_own_dice] = seatings[seat];
        players_[seat].bonus_throws += handicap.bonus_throws;
        players_[seat].starting_points = handicap.points;
        players_[seat].has_own_dice = has_own_dice;
        has_own_dice_ |= has_own_dice;
    }
    open_turns_from(is_together() ? 0 : starter);
}

bool Game::can_apply(const Event& event) const {
    const auto is_seat = [&](Seat seat) { return Range{0, seats() - 1}.contains(seat); };
    if ((is_over() && !is_one_of<Corrected>(event.what)) || !is_seat(event.seat)) return false;

    const Player& actor = player(event.seat);
    const Turn* const turn = turn_of(event.seat);
    const bool may_move = turn != nullptr && turn->awaits == Awaits::move;
    const auto is_face = [](int face) { return Range{1, face_count}.contains(face); };
    const auto is_open = [&](Field field, int column) {
        return index_of(field) < field_count && Range{0, rules_.columns - 1}.contains(column) &&
               actor.sheet[column].open(rules_.scoring).contains(field);
    };
    const auto is_entry = [](const Entry& entry) {
        return allowed::entry_points.contains(entry.points) && allowed::entry_points.contains(entry.extra);
    };
    const auto is_gift = [&](const Gift& gift) { return std::ranges::all_of(gift, is_seat); };
    const auto is_handout = [&](const Handout& handout) { return is_seat(handout.giver) && is_gift(handout.gift); };

    const Overloaded check{
        [&](const Thrown& thrown) {
            return may_move && std::ranges::all_of(thrown.dice, is_face) && (!thrown.bonus || actor.bonus_throws > 0);
        },
        [&](const Scored& scored) {
            const bool has_dice = scored.written
                                      ? may_write(event.seat) && Range{0, actor.bonus_throws}.contains(*scored.written)
                                      : may_move && turn->throws > 0;
            return has_dice && is_open(scored.field, scored.column) && is_entry(scored.entry) && is_gift(scored.gift);
        },
        [&](const Corrected& corrected) {
            const WrittenEntry* const earlier = actor.written_in(corrected.earlier_field, corrected.column);
            if (earlier == nullptr || actor.left || !is_gift(corrected.gift) || !is_gift(corrected.taken)) return false;
            const auto has_throws = [&](Seat seat) {
                return std::ranges::count(corrected.taken, seat) <= player(seat).bonus_throws;
            };
            return (corrected.field == earlier->field || is_open(corrected.field, corrected.column)) &&
                   is_entry(corrected.entry) &&
                   Range{0, actor.bonus_throws + earlier->bonus_throws}.contains(corrected.bonus_throws) &&
                   std::ranges::all_of(corrected.taken, has_throws) &&
                   !awaits_gift_before_correction(*this, event.seat);
        },
        [&](const Gifted& gifted) { return turn != nullptr && turn->awaits == Awaits::gift && is_gift(gifted.gift); },
        [&](const TakenBack&) { return fresh_entry_of(event.seat) != nullptr; },
        [&](const Left& left) {
            const bool may_settle_gift = !is_together() && turn == nullptr && turns_.front().awaits == Awaits::gift;
            return !actor.left && (left.gift.empty() || (may_settle_gift && is_gift(left.gift)));
        },
        [](const Ended&) { return true; },
        [&](const RoundClosed& closed) {
            return first_to_move() == nullptr && std::ranges::all_of(closed.handouts, is_handout);
        },
    };
    return std::visit(check, event.what);
}

void Game::apply(const Event& event) {
    const Step answered = step_of(event);
    latest_step_ = std::max(latest_step_, answered);
    std::visit([&](const auto& what) { on(event.seat, what); }, event.what);

    const auto goes_on = std::ranges::find(turns_, answered, &Turn::step);
    if (goes_on != turns_.end()) goes_on->step = ++latest_step_;
}

void Game::on(Seat seat, const Thrown& thrown) {
    Turn& turn = open_turn(seat);
    if (thrown.bonus) --players_[seat].bonus_throws;
    turn.dice = thrown.dice;
    turn.held = thrown.held;
    ++turn.throws;
    if (!is_together()) fresh_entries_.clear();
}

void Game::on(Seat seat, const Scored& scored) {
    Player& player = players_[seat];
    Column& column = player.sheet[scored.column];
    if (scored.written) {
        player.bonus_throws -= *scored.written;
        player.written.push_back(
            {scored.field, scored.column, scored.entry, *scored.written, column.open(rules_.scoring)});
        if (!is_together()) fresh_entries_.clear();
        if (turn_of(seat) == nullptr) turns_.front() = {.seat = seat, .step = turns_.front().step};
    }
    Turn& turn = open_turn(seat);
    column.fill(scored.field, scored.entry.points, scored.entry.extra);
    fresh_entries_.push_back({turn, scored.field, scored.column, scored.entry, {}, scored.written.has_value()});
    if (scored.awaits_gift) {
        turn.awaits = Awaits::gift;
    } else {
        finish_turn(seat, scored.gift);
    }
}

void Game::on(Seat seat, const Gifted& gifted) {
    finish_turn(seat, gifted.gift);
}

void Game::on(Seat seat, const TakenBack&) {
    const FreshEntry entry = *fresh_entry_of(seat);
    forget_entry_of(seat);
    Player& player = players_[seat];
    player.sheet[entry.column].reopen(entry.field);
    if (entry.is_written) {
        player.bonus_throws += player.written.back().bonus_throws;
        player.written.pop_back();
    }
    if (!is_together()) {
        for (const Seat recipient : entry.gift)
            --players_[recipient].bonus_throws;
    }

    Turn& turn = is_together() ? open_turn(seat) : turns_.front();
    turn = entry.turn;
    turn.step = ++latest_step_;
    ++turn.takebacks;
}

void Game::on(Seat seat, const Left& left) {
    players_[seat].left = true;
    if (is_together()) left_in_round_.push_back(seat);
    forget_entry_of(seat);
    std::erase_if(turns_, [&](const Turn& turn) { return turn.seat == seat; });
    if (turns_.empty()) {
        open_turns_from(seat + 1);
    } else if (!left.gift.empty()) {
        finish_turn(turns_.front().seat, left.gift);
    }
}

void Game::on(Seat, const Ended&) {
    ended_early_ = true;
    finish();
}

void Game::on(Seat, const RoundClosed& closed) {
    for (const Handout& handout : closed.handouts)
        hand_out(handout.giver, spelt_out(*this, handout));
    fresh_entries_.clear();
    open_turns_from(0);
}

/// In turn, no entry can be taken back after this, since its gift may have changed. Together, a fresh one gives
/// what it then is when its round closes.
void Game::on(Seat seat, const Corrected& corrected) {
    Player& player = players_[seat];
    WrittenEntry& written =
        player.written[player.written_in(corrected.earlier_field, corrected.column) - player.written.data()];
    Column& column = player.sheet[corrected.column];
    const int total_before = total(seat);
    column.reopen(written.field);
    column.fill(corrected.field, corrected.entry.points, corrected.entry.extra);
    player.bonus_throws += written.bonus_throws - corrected.bonus_throws;
    for (const Seat recipient : corrected.gift)
        ++players_[recipient].bonus_throws;
    for (const Seat recipient : corrected.taken)
        --players_[recipient].bonus_throws;

    const auto is_this_one = [&](const FreshEntry& each) {
        return each.turn.seat == seat && each.field == written.field && each.column == written.column;
    };
    if (!is_together()) {
        fresh_entries_.clear();
    } else if (const auto fresh = std::ranges::find_if(fresh_entries_, is_this_one); fresh != fresh_entries_.end()) {
        fresh->field = corrected.field;
        fresh->entry = corrected.entry;
    } else if (!is_over()) {
        totals_before_round_[seat] += total(seat) - total_before;
    }
    if (written.entry.is_double != corrected.entry.is_double) written.gift = corrected.gift;
    written.field = corrected.field;
    written.entry = corrected.entry;
    written.bonus_throws = corrected.bonus_throws;
    if (is_over()) ++latest_step_;
}

/// For the gift of the giver's fresh entry.
void Game::hand_out(Seat giver, const Gift& gift) {
    for (const Seat recipient : gift)
        ++players_[recipient].bonus_throws;
    const FreshEntry* const fresh = fresh_entry_of(giver);
    if (fresh != nullptr && fresh->is_written) players_[giver].written.back().gift = gift;
}

/// After entries out of turn, that is the first of those who are furthest behind.
Seat Game::next_to_move(Seat first) const {
    const auto turns_of = [&](int distance) {
        const Player& each = player((first + distance) % seats());
        return each.left ? 0 : turns_left(rules_.scoring, each.sheet);
    };
    return first + std::ranges::max(std::views::iota(0, seats()), {}, turns_of);
}

Turn& Game::open_turn(Seat seat) {
    return turns_[turn_of(seat) - turns_.data()];
}

void Game::finish_turn(Seat seat, const Gift& gift) {
    fresh_entries_[fresh_entry_of(seat) - fresh_entries_.data()].gift = gift;
    open_turn(seat).awaits = Awaits::round;
    if (is_together()) return;

    hand_out(seat, gift);
    open_turns_from(seat + 1);
}

void Game::open_turns_from(Seat first) {
    if (has_own_dice_ && !is_together()) first = next_to_move(first);
    turns_.clear();
    left_in_round_.clear();
    totals_before_round_.clear();
    for (int distance = 0; distance < seats(); ++distance) {
        const Seat seat = (first + distance) % seats();
        if (is_together()) totals_before_round_.push_back(total(seat));
        if (player(seat).left || writable_columns(rules_, player(seat).sheet).empty()) continue;
        turns_.push_back({.seat = seat, .step = ++latest_step_});
        if (!is_together()) break;
    }
    if (!turns_.empty()) return;
    ended_early_ = std::ranges::all_of(players_, &Player::left);
    finish();
}

void Game::finish() {
    turns_.clear();
    fresh_entries_.clear();
    ++latest_step_;
}

void Game::forget_entry_of(Seat seat) {
    std::erase_if(fresh_entries_, [&](const FreshEntry& entry) { return entry.turn.seat == seat; });
}

}  // namespace pasch::rules
