#include "coach/review/review.hpp"

#include <utility>

#include "coach/advice/best_play.hpp"
#include "coach/chances/race.hpp"
#include "protocol/rules/gifts.hpp"

namespace pasch::coach {
namespace {

/// Smaller differences come from rounding in the value table, and are no mistakes.
constexpr double least_mistake = 0.001;

/// Chances to win that are this close count as equal.
constexpr double like_chances = 0.002;

rules::Move throw_or_entry_behind(const rules::Event& event) {
    if (const auto* const thrown = std::get_if<rules::Thrown>(&event.what)) return rules::Throw{thrown->held};
    const auto& scored = std::get<rules::Scored>(event.what);
    return rules::Score{scored.field, scored.column};
}

}  // namespace

double Ledger::cost_of_mistakes() const {
    double cost = 0;
    for (const Mistake& mistake : mistakes)
        cost += mistake.cost();
    return cost;
}

double Ledger::cost_of_own_mistakes() const {
    double cost = 0;
    for (const Mistake& mistake : mistakes)
        cost += mistake.by == protocol::Actor::player ? mistake.cost() : 0;
    return own_decisions == 0 ? 0 : cost * decisions / own_decisions;
}

Review::Review(rules::Game game, const SheetTables& tables)
    : game_(std::move(game)), tables_(tables), evaluator_(best_play(tables, game_.rules().column_order)) {
    open_ledgers();
}

void Review::open_ledgers() {
    expected_.resize(game_.seats());
    advice_.resize(game_.seats());
    for (auto seat = static_cast<rules::Seat>(ledgers_.size()); seat < game_.seats(); ++seat) {
        Ledger& ledger = ledgers_.emplace_back(reassess(seat));
        ledger.expected.push_back(expected_[seat]);
        if (game_.player(seat).has_own_dice) ledger.written = 0;
    }
}

void Review::follow(const rules::Event& event, protocol::Actor by) {
    const bool is_throw = std::holds_alternative<rules::Thrown>(event.what);
    const bool is_entry = std::holds_alternative<rules::Scored>(event.what);
    const bool is_takeback = std::holds_alternative<rules::TakenBack>(event.what);
    const rules::Turn* const turn = game_.turn_of(event.seat);
    const bool has_dice = turn != nullptr && turn->throws > 0;
    const bool is_written = (is_entry && !has_dice) || std::holds_alternative<rules::Corrected>(event.what) ||
                            (is_takeback && game_.fresh_entry_of(event.seat)->is_written);
    if ((is_entry || is_throw) && has_dice) judge_decision(event, by);
    if (is_takeback) withdraw_entry(event.seat);

    const std::vector<rules::Seat> with_new_stock = rules::seats_with_new_stock(game_, event);
    game_.apply(event);
    open_ledgers();

    Ledger& ledger = ledgers_[event.seat];
    if (is_written) {
        ledger.written.value() += reassess(event.seat);
    } else if (is_throw || is_entry || is_takeback) {
        ledger.luck += reassess(event.seat);
    }
    if (is_entry) ledger.expected.push_back(expected_[event.seat]);
    if (std::holds_alternative<rules::Corrected>(event.what)) ledger.expected.back() = expected_[event.seat];
    if (is_throw) return;
    for (const rules::Seat seat : with_new_stock)
        ledgers_[seat].gifts += reassess(seat);
}

Ledger Review::ledger_of(rules::Seat seat) const {
    Ledger ledger = ledgers_[seat];
    ledger.total = game_.total(seat);
    ledger.unplayed = expected_[seat] - game_.total(seat);
    return ledger;
}

void Review::judge_decision(const rules::Event& event, protocol::Actor by) {
    const rules::Turn& turn = *game_.turn_of(event.seat);
    const Advice& advice = advice_[event.seat];
    const RatedMove* const played = rating_of(throw_or_entry_behind(event), advice, turn.dice);
    if (played == nullptr) return;

    Ledger& ledger = ledgers_[event.seat];
    ++ledger.decisions;
    if (by == protocol::Actor::player) ++ledger.own_decisions;
    if (advice.expected - played->expected < least_mistake) return;

    Mistake mistake{turn.step, by, position_of(game_, event.seat), *played, advice.moves.front()};
    if (std::optional<Gamble> gamble = as_gamble(event.seat, mistake)) {
        ledger.gambles.push_back(std::move(*gamble));
    } else {
        expected_[event.seat] -= mistake.cost();
        ledger.mistakes.push_back(std::move(mistake));
    }
}

std::optional<Gamble> Review::as_gamble(rules::Seat seat, const Mistake& mistake) const {
    if (turns_left(mistake.position.columns) > 1 || game_.opponents_of(seat).empty()) return std::nullopt;
    const Advice for_win = Race(game_, tables_).advise_for_win(seat, advice_[seat]);
    const auto chance_after = [&](const RatedMove& rated) {
        return rating_of(rated.move, for_win, mistake.position.dice)->expected;
    };
    const double chance = chance_after(mistake.played);
    const double safe_chance = chance_after(mistake.best);
    if (chance < for_win.expected - like_chances || chance < safe_chance + like_chances) return std::nullopt;
    return Gamble{mistake, chance, safe_chance};
}

void Review::withdraw_entry(rules::Seat seat) {
    Ledger& ledger = ledgers_[seat];
    const rules::Step step = game_.fresh_entry_of(seat)->turn.step;
    ledger.expected.pop_back();
    if (game_.fresh_entry_of(seat)->is_written) return;
    --ledger.decisions;
    --ledger.own_decisions;
    if (!ledger.gambles.empty() && ledger.gambles.back().step == step) ledger.gambles.pop_back();
    if (ledger.mistakes.empty() || ledger.mistakes.back().step != step) return;
    expected_[seat] += ledger.mistakes.back().cost();
    ledger.mistakes.pop_back();
}

double Review::reassess(rules::Seat seat) {
    const Position position = position_of(game_, seat);
    is_exact_ = is_exact_ && coach::is_exact(position, tables_);
    if (position.throws > 0) advice_[seat] = advise(position, evaluator_);
    const double to_come =
        position.throws > 0 ? advice_[seat].expected : evaluator_(position.columns, position.bonus_throws).front();
    const double too_much = overstatement(tables_, game_.rules().column_order, position.columns);
    const double before = std::exchange(expected_[seat], game_.total(seat) + to_come - too_much);
    return expected_[seat] - before;
}

}  // namespace pasch::coach
