#include "rules/scoring.hpp"

#include <algorithm>
#include <numeric>

namespace pasch::rules {
namespace {

/// All that the lower fields ask about a throw.
struct Pattern {
    int most_alike = 0;
    int second_most_alike = 0;
    int longest_run = 0;
};

Pattern pattern_of(const Dice& dice) {
    std::array<int, face_count> counts{};
    for (const int face : dice)
        ++counts[face - 1];

    Pattern pattern;
    int run = 0;
    for (const int count : counts) {
        pattern.second_most_alike = std::max(pattern.second_most_alike, std::min(count, pattern.most_alike));
        pattern.most_alike = std::max(pattern.most_alike, count);
        run = count > 0 ? run + 1 : 0;
        pattern.longest_run = std::max(pattern.longest_run, run);
    }
    return pattern;
}

}  // namespace

bool fits(const ScoringRules& rules, Field field, const Dice& dice) {
    const auto [most, second, run] = pattern_of(dice);
    switch (field) {
        case Field::pair: return most >= 2;
        case Field::two_pairs: return second >= 2 || (most >= 4 && rules.four_counts_as_two_pairs);
        case Field::three_of_a_kind: return most >= 3;
        case Field::four_of_a_kind: return most >= 4;
        case Field::full_house: return (most == 3 && second == 2) || (most == 5 && rules.five_counts_as_full_house);
        case Field::small_straight: return run >= 4;
        case Field::large_straight: return run == 5;
        case Field::five_of_a_kind: return most == 5;
        default: return true;
    }
}

Entry entry_for(const ScoringRules& rules, Field field, const Dice& dice, int throws) {
    if (upper_fields.contains(field)) {
        const int face = face_of(field);
        return {.points = face * static_cast<int>(std::ranges::count(dice, face))};
    }
    if (!fits(rules, field, dice)) return {};
    if (!red_fields.contains(field)) return {.points = std::accumulate(dice.begin(), dice.end(), 0)};

    const bool is_double = throws == 1 && rules.double_first_throw;
    return {.points = rules.points[field] * (is_double ? 2 : 1), .is_double = is_double};
}

int upper_bonus_for(const ScoringRules& rules, int upper_sum) {
    return upper_sum >= rules.upper_threshold ? rules.upper_bonus : 0;
}

}  // namespace pasch::rules
