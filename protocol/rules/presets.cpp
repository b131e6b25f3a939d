#include "protocol/rules/presets.hpp"

#include <algorithm>

#include <boost/pfr/tuple_size.hpp>

namespace pasch::rules {

// `HouseRules::scoring` is the one member that is no rule.
static_assert(std::tuple_size_v<decltype(rule_rows)> ==
                  boost::pfr::tuple_size_v<ScoringRules> + boost::pfr::tuple_size_v < HouseRules > -1,
              "each house rule has one row");

std::span<const Preset> presets() {
    static const std::vector<Preset> rows{
        {"original", RulesChange()
                         .set(&ScoringRules::fields, original_fields)
                         .set(&ScoringRules::double_first_throw, true)
                         .set(&ScoringRules::upper_threshold, 65)},
        {"classic", RulesChange()
                        .set(&ScoringRules::fields, original_fields - FieldSet{Field::pair, Field::two_pairs})
                        .set(&ScoringRules::double_first_throw, false)
                        .set(&ScoringRules::upper_threshold, 63)},
    };
    return rows;
}

RulesChange& RulesChange::set_points(Field red_field, int points) {
    add("points", [=](HouseRules& rules) { rules.scoring.points[red_field] = points; });
    return *this;
}

bool RulesChange::names(std::string_view key) const {
    return std::ranges::find(settings_, key, &Setting::key) != settings_.end();
}

HouseRules RulesChange::applied_to(HouseRules rules) const {
    for (const Setting& setting : settings_)
        setting.apply(rules);
    return rules;
}

void RulesChange::add(std::string_view key, std::function<void(HouseRules&)> apply) {
    settings_.push_back({key, std::move(apply)});
}

}  // namespace pasch::rules
