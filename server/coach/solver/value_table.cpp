#include "coach/solver/value_table.hpp"

#include <algorithm>

namespace pasch::coach {

rules::ScoringRules essence_of(const rules::ScoringRules& scoring) {
    const rules::HouseRules defaults;
    rules::HouseRules all{.scoring = scoring};
    rules::for_each_rule([&](const auto& rule) {
        if (!rule.needs.empty() && (rule.needs & scoring.fields).empty()) rule.in(all) = rule.in(defaults);
    });

    rules::ScoringRules& essence = all.scoring;
    for (const rules::Field field : rules::red_fields - essence.fields)
        essence.points[field] = defaults.scoring.points[field];
    const bool is_out_of_reach =
        (possible_sums(essence.fields & rules::upper_fields) >> essence.upper_threshold).none();
    if (is_out_of_reach) essence.upper_bonus = 0;
    if (essence.upper_bonus == 0) essence.upper_threshold = defaults.scoring.upper_threshold;
    return essence;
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
