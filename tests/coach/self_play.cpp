#include "coach/self_play.hpp"

#include <cmath>
#include <stdexcept>
#include <string>

namespace pasch::tests {

using namespace rules;

Event play_move(Game& game, Seat seat, Move move, Random& random) {
    if (auto* const thrown = std::get_if<Throw>(&move)) {
        for (int& face : thrown->faces)
            face = random.between(1, face_count);
    }
    const auto event = decide(game, seat, move);
    if (!event) throw std::logic_error("Refused: " + std::string(describe(event.error())));
    game.apply(*event);
    return *event;
}

std::vector<Event> play_out(Game& game, const Strategy& strategy, Random& random) {
    std::vector<Event> events;
    while (!game.is_over())
        events.push_back(play_move(game, game.turn().seat, strategy(game), random));
    return events;
}

ScoringRules any_scoring(Random& random, int fields) {
    ScoringRules rules{.fields = {}};
    while (rules.fields.size() < fields)
        rules.fields.insert(static_cast<Field>(random.below(field_count)));

    int four_of_each = 0;
    for (const Field field : (rules.fields & upper_fields))
        four_of_each += 4 * face_of(field);
    rules.upper_threshold = random.between(1, four_of_each + 3);
    rules.upper_bonus = random.one_in(8) ? 0 : random.between(1, allowed::upper_bonus.max);
    rules.double_first_throw = !random.one_in(4);
    for (const Field field : red_fields)
        rules.points[field] = random.between(allowed::points.min, allowed::points.max);
    rules.four_counts_as_two_pairs = random.one_in(2);
    rules.five_counts_as_full_house = random.one_in(2);
    return rules;
}

HouseRules any_house_rules(Random& random, int fields) {
    return {
        .scoring = any_scoring(random, fields),
        .columns = random.between(1, allowed::columns.max),
        .column_order = static_cast<ColumnOrder>(random.below(2)),
        .gift_policy = static_cast<GiftPolicy>(random.below(4)),
        .gift_choice = random.one_in(2) ? GiftChoice::giver : static_cast<GiftChoice>(random.below(3)),
        .starting_bonus_throws = random.one_in(4) ? allowed::starting_bonus_throws.max : random.below(3),
    };
}

void Sample::add(double value) {
    ++count_;
    sum_ += value;
    sum_of_squares_ += value * value;
}

double Sample::standard_error() const {
    return std::sqrt((sum_of_squares_ / count_ - mean() * mean()) / (count_ - 1));
}

}  // namespace pasch::tests
