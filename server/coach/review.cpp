#include "coach/review.hpp"

#include <utility>

#include "coach/best_play.hpp"
#include "protocol/rules/gifts.hpp"

namespace pasch::coach {
namespace {

/// Smaller differences are the table's rounding.
constexpr double least_mistake = 0.001;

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

Review::Review(rules::Game game, const ValueTable& table)
    : game_(std::move(game)),
      table_(&table),
      outlook_(best_play(table, game_.rules().column_order)),
      ledgers_(game_.seats()),
      expected_(game_.seats()),
      advice_(game_.seats()) {
    for (rules::Seat seat = 0; seat < game_.seats(); ++seat) {
        ledgers_[seat].start = reassess(seat);
        ledgers_[seat].expected.push_back(expected_[seat]);
    }
}

void Review::follow(const rules::Event& event) {
    const bool is_throw = std::holds_alternative<rules::Thrown>(event.what);
    const bool is_entry = std::holds_alternative<rules::Scored>(event.what);
    const bool is_takeback = std::holds_alternative<rules::TakenBack>(event.what);
    if (is_entry || (is_throw && game_.turn_of(event.seat)->throws > 0)) judge_decision(event);
    if (is_takeback) withdraw_entry(event.seat);

    const std::vector<rules::Seat> with_new_stock = rules::seats_with_new_stock(game_, event);
    game_.apply(event);

    if (is_throw || is_entry || is_takeback) ledgers_[event.seat].luck += reassess(event.seat);
    if (is_entry) ledgers_[event.seat].expected.push_back(expected_[event.seat]);
    if (is_throw) return;
    for (const rules::Seat seat : with_new_stock)
        ledgers_[seat].gifts += reassess(seat);
}

std::vector<Ledger> Review::ledgers() const {
    std::vector<Ledger> ledgers = ledgers_;
    for (rules::Seat seat = 0; seat < game_.seats(); ++seat) {
        ledgers[seat].total = game_.total(seat);
        ledgers[seat].unplayed = expected_[seat] - game_.total(seat);
    }
    return ledgers;
}

void Review::judge_decision(const rules::Event& event) {
    const rules::Turn& turn = *game_.turn_of(event.seat);
    const Advice& advice = advice_[event.seat];
    const RatedMove* const played = rating_of(throw_or_entry_behind(event), advice, turn.dice);
    if (played == nullptr) return;

    const Mistake mistake{turn.step, turn.dice, turn.throws, *played, advice.moves.front()};
    if (mistake.cost() < least_mistake) return;
    expected_[event.seat] -= mistake.cost();
    ledgers_[event.seat].mistakes.push_back(mistake);
}

void Review::withdraw_entry(rules::Seat seat) {
    Ledger& ledger = ledgers_[seat];
    ledger.expected.pop_back();
    if (ledger.mistakes.empty() || ledger.mistakes.back().step != game_.fresh_entry_of(seat)->turn.step) return;
    expected_[seat] += ledger.mistakes.back().cost();
    ledger.mistakes.pop_back();
}

double Review::reassess(rules::Seat seat) {
    const Position position = position_of(game_, seat);
    is_exact_ = is_exact_ && coach::is_exact(position, *table_);
    if (position.throws > 0) advice_[seat] = advise(position, outlook_);
    const double to_come =
        position.throws > 0 ? advice_[seat].expected : outlook_(position.columns, position.bonus_throws).front();
    const double too_much = overstatement(*table_, game_.rules().column_order, position.columns);
    const double before = std::exchange(expected_[seat], game_.total(seat) + to_come - too_much);
    return expected_[seat] - before;
}

}  // namespace pasch::coach
