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

Event play_next(Game& game, const Strategy& strategy, Random& random) {
    const Turn* const turn = game.first_to_move();
    if (turn == nullptr) return play_move(game, game.turns().front().seat, CloseRound{}, random);
    return play_move(game, turn->seat, strategy(game, turn->seat), random);
}

std::vector<Event> play_out(Game& game, const Strategy& strategy, Random& random) {
    std::vector<Event> events;
    while (!game.is_over())
        events.push_back(play_next(game, strategy, random));
    return events;
}

ScoringRules any_scoring(Random& random, int fields) {
    ScoringRules rules = draw_rules(random.in_range()).scoring;
    rules.fields = {};
    if (random.one_in(2)) rules.fields.insert(Field::five_of_a_kind);
    if (random.one_in(3)) rules.extra_five_bonus = 0;
    while (rules.fields.size() < fields)
        rules.fields.insert(static_cast<Field>(random.below(field_count)));

    int four_of_each = 0;
    for (const Field field : (rules.fields & upper_fields))
        four_of_each += 4 * face_of(field);
    rules.upper_threshold = random.between(1, four_of_each + 3);
    if (random.one_in(8)) rules.upper_bonus = 0;
    rules.double_first_throw = !random.one_in(4);
    return rules;
}

HouseRules any_house_rules(Random& random, int fields) {
    HouseRules rules = draw_rules(random.in_range());
    rules.scoring = any_scoring(random, fields);
    if (!random.one_in(4)) rules.starting_bonus_throws = random.below(3);
    return rules;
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
