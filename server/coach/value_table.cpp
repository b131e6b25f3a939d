#include "coach/value_table.hpp"

#include <algorithm>

namespace pasch::coach {

rules::ScoringRules essence_of(rules::ScoringRules rules) {
    using rules::Field;
    const rules::ScoringRules defaults;
    for (const Field field : rules::red_fields - rules.fields)
        rules.points[field] = defaults.points[field];
    if ((rules.fields & rules::red_fields).empty()) rules.double_first_throw = defaults.double_first_throw;
    if (!rules.fields.contains(Field::two_pairs)) rules.four_counts_as_two_pairs = defaults.four_counts_as_two_pairs;
    if (!rules.fields.contains(Field::full_house)) rules.five_counts_as_full_house = defaults.five_counts_as_full_house;
    if ((possible_sums(rules.fields & rules::upper_fields) >> rules.upper_threshold).none()) rules.upper_bonus = 0;
    if (rules.upper_bonus == 0) rules.upper_threshold = defaults.upper_threshold;
    return rules;
}

ValueTable::ValueTable(const rules::ScoringRules& rules) : rules_(rules), upper_states_(rules) {
    for (std::uint32_t bits = 0; bits < places_.size(); ++bits) {
        const auto open = rules::FieldSet::from_bits(bits << rules::upper_fields.size());
        if ((open - rules.fields).empty()) lower_sets_.push_back(open);
    }
    std::ranges::sort(lower_sets_, {}, [](rules::FieldSet open) { return std::pair(open.size(), open); });
    std::uint16_t place = 0;
    for (const rules::FieldSet open : lower_sets_)
        places_[open.bits() >> rules::upper_fields.size()] = place++;
}

std::span<float> ValueTable::level_to_fill(int bonus_throws) {
    levels_[bonus_throws].resize(level_size());
    return levels_[bonus_throws];
}

}  // namespace pasch::coach
