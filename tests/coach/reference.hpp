#pragma once

#include <array>
#include <vector>

#include "protocol/rules/offers.hpp"

namespace pasch::tests {

/// The textbook solver for one column, in doubles and without vectors. It shares no code with server/coach.
/// It solves only the states that it reaches, and each of them once.
class ReferenceSolver {
public:
    explicit ReferenceSolver(const rules::ScoringRules& rules, rules::FieldOrder order = rules::FieldOrder::free);

    /// The points still to come between two turns, an upper bonus not yet earned included.
    double value(rules::FieldSet open, int upper, int bonus_throws, bool five_scored = false);

private:
    static constexpr int roll_count = 252;
    using ByRoll = std::array<double, roll_count>;
    using Points = std::array<std::array<int, roll_count>, rules::field_count>;

    struct Outcome {
        int roll = 0;
        double chance = 0;
    };

    double play_turn(const rules::Vacancies& column, int upper, int bonus_throws);
    ByRoll best_entries(int throws, const rules::Vacancies& column, int upper, int bonus_throws);
    ByRoll enter_or_throw(const ByRoll& entries, const ByRoll& after_throw) const;
    double mean_after(int hold, const ByRoll& values) const;

    rules::ScoringRules rules_;
    rules::FieldOrder order_;
    std::array<int, rules::face_count> five_alike_rolls_{};
    Points first_points_{};
    Points later_points_{};
    std::vector<std::vector<Outcome>> outcomes_;      ///< By hold. Hold 0 keeps nothing.
    std::array<std::vector<int>, roll_count> holds_;  ///< Those that each roll allows.
    std::vector<std::vector<double>> known_;          ///< By open fields, then by stock, upper sum and five.
};

}  // namespace pasch::tests
