#include "coach/solver/table_rules.hpp"

#include "coach/solver/upper_states.hpp"

namespace pasch::coach {

TableRules table_rules_of(const rules::HouseRules& rules) {
    OrderSet orders;
    for (int column = 0; column < rules.columns; ++column)
        orders.insert(rules.field_orders[column]);
    return {rules.scoring, orders};
}

TableRules essence_of(const TableRules& rules) {
    const rules::HouseRules defaults;
    rules::HouseRules all{.scoring = rules};
    rules::for_each_rule([&](const auto& rule) {
        if (!rule.needs.empty() && (rule.needs & rules.fields).empty()) rule.in(all) = rule.in(defaults);
    });

    rules::ScoringRules& essence = all.scoring;
    for (const rules::Field field : rules::red_fields - essence.fields)
        essence.points[field] = defaults.scoring.points[field];
    const bool is_out_of_reach =
        (possible_sums(essence.fields & rules::upper_fields) >> essence.upper_threshold).none();
    if (is_out_of_reach) essence.upper_bonus = 0;
    if (essence.upper_bonus == 0) essence.upper_threshold = defaults.scoring.upper_threshold;
    return {essence, rules.orders};
}

}  // namespace pasch::coach
