#include "protocol/rules/scoring.hpp"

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

/// The highest face below `limit` that at least this many dice show; 0 if there is none.
int highest_alike(const Dice& dice, int count, int limit = face_count + 1) {
    int face = limit - 1;
    while (face > 0 && std::ranges::count(dice, face) < count)
        --face;
    return face;
}

int matching_dice(Field field, const Dice& dice) {
    if (field == Field::three_of_a_kind) return 3 * highest_alike(dice, 3);
    if (field == Field::four_of_a_kind) return 4 * highest_alike(dice, 4);
    const int high = highest_alike(dice, 2);
    if (field == Field::pair) return 2 * high;
    const int low = highest_alike(dice, 2, high);
    return 2 * high + 2 * (low > 0 ? low : high);
}

}  // namespace

bool fit::anything(const ScoringRules&, const Dice&) {
    return true;
}

bool fit::two_alike(const ScoringRules&, const Dice& dice) {
    return pattern_of(dice).most_alike >= 2;
}

bool fit::two_pairs(const ScoringRules& rules, const Dice& dice) {
    const Pattern pattern = pattern_of(dice);
    return pattern.second_most_alike >= 2 || (pattern.most_alike >= 4 && rules.four_counts_as_two_pairs);
}

bool fit::three_alike(const ScoringRules&, const Dice& dice) {
    return pattern_of(dice).most_alike >= 3;
}

bool fit::four_alike(const ScoringRules&, const Dice& dice) {
    return pattern_of(dice).most_alike >= 4;
}

bool fit::full_house(const ScoringRules& rules, const Dice& dice) {
    const Pattern pattern = pattern_of(dice);
    if (pattern.most_alike == 5) return rules.five_counts_as_full_house;
    return pattern.most_alike == 3 && pattern.second_most_alike == 2;
}

bool fit::small_straight(const ScoringRules& rules, const Dice& dice) {
    const int run = pattern_of(dice).longest_run;
    return rules.straights == Straights::runs ? run >= 4 : run == 5 && std::ranges::min(dice) == 1;
}

bool fit::large_straight(const ScoringRules& rules, const Dice& dice) {
    return pattern_of(dice).longest_run == 5 && (rules.straights == Straights::runs || std::ranges::min(dice) == 2);
}

bool fit::five_alike(const ScoringRules&, const Dice& dice) {
    return pattern_of(dice).most_alike == 5;
}

int score::own_face(const ScoringRules&, Field field, const Dice& dice) {
    return face_of(field) * static_cast<int>(std::ranges::count(dice, face_of(field)));
}

int score::all_dice(const ScoringRules&, Field, const Dice& dice) {
    return std::accumulate(dice.begin(), dice.end(), 0);
}

int score::fixed_points(const ScoringRules& rules, Field field, const Dice&) {
    return rules.points[field];
}

int score::alike(const ScoringRules& rules, Field field, const Dice& dice) {
    return rules.alike_scores == AlikeScores::matching ? matching_dice(field, dice) : all_dice(rules, field, dice);
}

int score::full_house(const ScoringRules& rules, Field field, const Dice& dice) {
    return (rules.full_house_scores == FullHouseScores::fixed ? fixed_points : all_dice)(rules, field, dice);
}

bool fits(const ScoringRules& rules, Field field, const Dice& dice) {
    return row_of(field).fits(rules, dice);
}

Entry entry_for(const ScoringRules& rules, Field field, const Dice& dice, int throws) {
    const FieldRow& row = row_of(field);
    if (!row.fits(rules, dice)) return {};
    const bool is_double = red_fields.contains(field) && throws == 1 && rules.double_first_throw;
    return {.points = row.scorer(rules, field, dice) * (is_double ? 2 : 1), .is_double = is_double};
}

int upper_bonus_for(const ScoringRules& rules, int upper_sum) {
    return upper_sum >= rules.upper_threshold ? rules.upper_bonus : 0;
}

}  // namespace pasch::rules
