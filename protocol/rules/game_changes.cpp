// The members of `Game` that change it.

#include <algorithm>
#include <ranges>

#include "protocol/rules/game.hpp"
#include "protocol/rules/gifts.hpp"
#include "protocol/rules/overloaded.hpp"

namespace pasch::rules {
namespace {

bool names_seats(const Game& game, const Gift& gift) {
    return std::ranges::all_of(gift, [&](Seat seat) { return Range{0, game.seats() - 1}.contains(seat); });
}

bool is_open_cell(const Game& game, Seat seat, Field field, int column) {
    return index_of(field) < field_count && Range{0, game.rules().columns - 1}.contains(column) &&
           game.player(seat).sheet[column].open(game.rules().scoring).contains(field);
}

bool is_in_range(const Entry& entry) {
    return allowed::entry_points.contains(entry.points) && allowed::entry_points.contains(entry.extra);
}

bool can_enter(const Game& game, Seat seat, const Scored& scored) {
    const Player& actor = game.player(seat);
    const Turn* const turn = game.turn_of(seat);
    const bool has_dice = scored.written
                              ? game.may_write(seat) && Range{0, actor.bonus_throws}.contains(*scored.written)
                              : turn != nullptr && turn->awaits == Awaits::move && turn->throws > 0;
    const bool may_give = !actor.is_catching_up || (!scored.awaits_gift && scored.gift.empty());
    return has_dice && may_give && is_open_cell(game, seat, scored.field, scored.column) && is_in_range(scored.entry) &&
           names_seats(game, scored.gift);
}

bool can_correct(const Game& game, Seat seat, const Corrected& corrected) {
    const Player& actor = game.player(seat);
    const WrittenEntry* const earlier = actor.written_in(corrected.earlier_field, corrected.column);
    if (earlier == nullptr || actor.left || !names_seats(game, corrected.gift) || !names_seats(game, corrected.taken))
        return false;
    const auto has_throws = [&](Seat other) {
        return std::ranges::count(corrected.taken, other) <= game.player(other).bonus_throws;
    };
    return (corrected.field == earlier->field || is_open_cell(game, seat, corrected.field, corrected.column)) &&
           is_in_range(corrected.entry) &&
           Range{0, actor.bonus_throws + earlier->bonus_throws}.contains(corrected.bonus_throws) &&
           std::ranges::all_of(corrected.taken, has_throws) && !awaits_gift_before_correction(game, seat);
}

}  // namespace

Game::Game(const HouseRules& rules, int seats, Seat starter, Step first_step, std::span<const Seating> seatings)
    : rules_(rules), latest_step_(first_step - 1) {
    players_.reserve(seats);
    for (Seat seat = 0; seat < seats; ++seat)
        add_player(seat < std::ssize(seatings) ? seatings[seat] : Seating{});
    open_turns_from(is_together() ? 0 : starter);
}

void Game::add_player(const Seating& seating) {
    players_.push_back({.sheet = Sheet(rules_.columns),
                        .bonus_throws = rules_.starting_bonus_throws + seating.handicap.bonus_throws,
                        .starting_points = seating.handicap.points,
                        .has_own_dice = seating.has_own_dice});
    has_own_dice_ |= seating.has_own_dice;
}

bool Game::can_apply(const Event& event) const {
    if (is_one_of<DealtIn>(event.what)) return !is_over() && event.seat == seats();
    const auto is_seat = [&](Seat seat) { return Range{0, seats() - 1}.contains(seat); };
    if ((is_over() && !is_one_of<Corrected>(event.what)) || !is_seat(event.seat)) return false;

    const Player& actor = player(event.seat);
    const Turn* const turn = turn_of(event.seat);
    const bool may_move = turn != nullptr && turn->awaits == Awaits::move;
    const auto is_face = [](int face) { return Range{1, face_count}.contains(face); };
    const auto is_gift = [&](const Gift& gift) { return names_seats(*this, gift); };
    const auto is_handout = [&](const Handout& handout) { return is_seat(handout.giver) && is_gift(handout.gift); };

    const Overloaded check{
        [&](const Thrown& thrown) {
            return may_move && std::ranges::all_of(thrown.dice, is_face) && (!thrown.bonus || actor.bonus_throws > 0);
        },
        [&](const Scored& scored) { return can_enter(*this, event.seat, scored); },
        [&](const Corrected& corrected) { return can_correct(*this, event.seat, corrected); },
        [&](const Gifted& gifted) { return turn != nullptr && turn->awaits == Awaits::gift && is_gift(gifted.gift); },
        [&](const TakenBack&) { return fresh_entry_of(event.seat) != nullptr; },
        [&](const Left& left) {
            const bool may_settle_gift = !is_together() && turn == nullptr && turns_.front().awaits == Awaits::gift;
            return !actor.left && (left.gift.empty() || (may_settle_gift && is_gift(left.gift)));
        },
        [](const Ended&) { return true; },
        [](const DealtIn&) { return false; },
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
    if (!is_together() && !turn.is_late) fresh_entries_.clear();
}

/// The entry of a late turn is final.
void Game::on(Seat seat, const Scored& scored) {
    Player& player = players_[seat];
    Column& column = player.sheet[scored.column];
    const bool is_late = has_late_turn(seat);
    if (scored.written) {
        player.bonus_throws -= *scored.written;
        player.written.push_back({scored.field, scored.column, scored.entry, *scored.written,
                                  column.open(rules_.scoring), player.is_catching_up});
        if (!is_together() && !is_late) fresh_entries_.clear();
        if (turn_of(seat) == nullptr) turns_.front().seat = seat;
    }
    column.fill(scored.field, scored.entry.points, scored.entry.extra);
    if (is_late) {
        drop_turn_of(seat);
        go_on_catching_up(seat);
        return;
    }
    Turn& turn = open_turn(seat);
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
    drop_turn_of(seat);
    if (turns().empty()) {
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

void Game::on(Seat seat, const DealtIn& dealt_in) {
    add_player(dealt_in.seating);
    has_latecomer_ = true;
    players_[seat].is_catching_up = true;
    if (is_together()) totals_before_round_.push_back(0);
    go_on_catching_up(seat);
}

/// For a latecomer without a turn. Whoever is level with the others waits for their next.
void Game::go_on_catching_up(Seat seat) {
    if (is_together()) totals_before_round_[seat] = total(seat);
    players_[seat].is_catching_up = turns_left(rules_.scoring, player(seat).sheet) > turns_to_come();
    if (!player(seat).is_catching_up) return;
    turns_.push_back({.seat = seat, .step = ++latest_step_, .is_late = true});
    ++late_turns_;
}

void Game::drop_turn_of(Seat seat) {
    if (has_late_turn(seat)) --late_turns_;
    std::erase_if(turns_, [&](const Turn& turn) { return turn.seat == seat; });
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
    for (const Seat recipient : corrected.taken)
        --players_[recipient].bonus_throws;

    if (awaits_round(seat, written.field, written.column)) {
        FreshEntry& fresh = fresh_entries_[fresh_entry_of(seat) - fresh_entries_.data()];
        fresh.field = corrected.field;
        fresh.entry = corrected.entry;
        if (!corrected.gift.empty()) fresh.gift = corrected.gift;
    } else {
        for (const Seat recipient : corrected.gift)
            ++players_[recipient].bonus_throws;
        if (written.entry.is_double != corrected.entry.is_double) written.gift = corrected.gift;
        if (!is_together()) fresh_entries_.clear();
        if (is_together() && !is_over()) totals_before_round_[seat] += total(seat) - total_before;
    }
    for (WrittenEntry& later : std::span(&written + 1, player.written.data() + player.written.size())) {
        if (later.column == written.column && corrected.field != written.field)
            later.open_before = (later.open_before | FieldSet{written.field}) - FieldSet{corrected.field};
    }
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
        return each.left || each.is_catching_up ? 0 : turns_left(rules_.scoring, each.sheet);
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
    const std::vector<Turn> late(turns_.end() - static_cast<std::ptrdiff_t>(late_turns_), turns_.end());
    turns_.clear();
    left_in_round_.clear();
    totals_before_round_.clear();
    for (int distance = 0; distance < seats(); ++distance) {
        const Seat seat = (first + distance) % seats();
        const Player& each = player(seat);
        if (is_together()) totals_before_round_.push_back(total(seat));
        if (each.left || each.is_catching_up || writable_columns(rules_, each.sheet).empty()) continue;
        turns_.push_back({.seat = seat, .step = ++latest_step_});
        if (!is_together()) break;
    }
    turns_.insert(turns_.end(), late.begin(), late.end());
    if (!turns().empty()) return;

    for (Seat seat = 0; seat < seats(); ++seat) {
        if (player(seat).is_catching_up && !player(seat).left && !has_late_turn(seat)) go_on_catching_up(seat);
    }
    if (late_turns_ > 0) {
        // Taking the last entry back would put an end to a turn that may have its dice already.
        fresh_entries_.clear();
        turns_.front().is_late = false;
        --late_turns_;
        return;
    }
    ended_early_ = std::ranges::all_of(players_, &Player::left);
    finish();
}

void Game::finish() {
    turns_.clear();
    late_turns_ = 0;
    fresh_entries_.clear();
    ++latest_step_;
}

void Game::forget_entry_of(Seat seat) {
    std::erase_if(fresh_entries_, [&](const FreshEntry& entry) { return entry.turn.seat == seat; });
}

}  // namespace pasch::rules
