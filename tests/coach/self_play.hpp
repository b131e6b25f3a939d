#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "protocol/rules/decide.hpp"
#include "support/random.hpp"

namespace pasch::tests {

/// Gives a seat's next move. The faces of a throw are not its business.
using Strategy = std::function<rules::Move(const rules::Game&, rules::Seat)>;

/// Throws the dice for the move, puts it to the rules and applies it. A refusal throws.
rules::Event play_move(rules::Game& game, rules::Seat seat, rules::Move move, Random& random);

/// Plays the next move of the first who has one, or else closes the round.
rules::Event play_next(rules::Game& game, const Strategy& strategy, Random& random);

/// Plays the game to its end, and returns what happened.
std::vector<rules::Event> play_out(rules::Game& game, const Strategy& strategy, Random& random);

/// Rules with this many fields, and an upper bonus that is mostly within reach.
rules::ScoringRules any_scoring(Random& random, int fields);
rules::HouseRules any_house_rules(Random& random, int fields);

class Sample {
public:
    void add(double value);
    double count() const { return count_; }
    double mean() const { return sum_ / count_; }
    double standard_error() const;

private:
    double count_ = 0;
    double sum_ = 0;
    double sum_of_squares_ = 0;
};

}  // namespace pasch::tests
