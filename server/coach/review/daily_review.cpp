#include "coach/review/daily_review.hpp"

#include <utility>

#include "coach/advice/best_play.hpp"
#include "coach/bots/bots.hpp"

namespace pasch::coach {

protocol::DailyPlay review_choices(const protocol::Daily& daily, const protocol::Choices& choices,
                                   const SheetTables& tables) {
    const Evaluator evaluator = best_play(tables, rules::ColumnOrder::one_by_one);
    protocol::DailyGame played(daily.scoring, daily.seed);
    protocol::DailyPlay review;
    double cost = 0;
    for (const int choice : choices) {
        const Position position = position_of(played.game(), 0);
        const rules::Move move = protocol::DailyGame::move_of(choice);
        const rules::Event event = played.play(move).value().event;
        if (position.throws == 0) continue;

        const Advice advice = advise(position, evaluator);
        if (const RatedMove* const rated = rating_of(move, advice, position.dice))
            cost += advice.expected - rated->expected;
        if (const auto* const scored = std::get_if<rules::Scored>(&event.what)) {
            review.cost += cost;
            review.rounds.push_back(
                {position.dice, protocol::entry_at(scored->field, 0, scored->entry), std::exchange(cost, 0)});
        }
    }
    review.total = played.game().total(0);
    return review;
}

protocol::Choices choices_of_expert(const protocol::Daily& daily, const SheetTables& tables) {
    protocol::DailyGame played(daily.scoring, daily.seed);
    while (!played.game().is_over())
        played.play(expert_move(played.game(), 0, tables)).value();
    return played.choices();
}

}  // namespace pasch::coach
