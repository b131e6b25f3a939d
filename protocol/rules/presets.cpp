#include "protocol/rules/presets.hpp"

#include <algorithm>

#include <boost/pfr/tuple_size.hpp>

namespace pasch::rules {

// `HouseRules::scoring` is the one member that is no rule.
static_assert(std::tuple_size_v<decltype(rule_rows)> + 1 ==
                  boost::pfr::tuple_size_v<ScoringRules> + boost::pfr::tuple_size_v<HouseRules>,
              "each house rule has one row");

namespace {

/// Every preset sets all that decides a column's score, so that nothing is left over from the one before.
RulesChange scoring_by(const ScoringRules& scoring) {
    RulesChange change;
    const HouseRules rules{.scoring = scoring};
    for_each_rule([&](const auto& rule) {
        if (rule.affects_scoring) change.set(rule.member, rule.in(rules));
    });
    return change.set(&HouseRules::column_factors, {}).set(&HouseRules::field_orders, {});
}

constexpr ScoringRules classic{.fields = original_fields - FieldSet{Field::pair, Field::two_pairs},
                               .double_first_throw = false,
                               .upper_threshold = 63};

constexpr ScoringRules american = [] {
    ScoringRules rules = classic;
    rules.extra_five_bonus = 100;
    rules.joker = Joker::forced;
    return rules;
}();

constexpr ScoringRules german = [] {
    ScoringRules rules = american;
    rules.extra_five_bonus = 50;
    rules.extra_five_paid = ExtraFivePaid::upper;
    return rules;
}();

constexpr ScoringRules scandinavian = [] {
    ScoringRules rules{.double_first_throw = false,
                       .upper_threshold = 63,
                       .upper_bonus = 50,
                       .alike_scores = AlikeScores::matching,
                       .full_house_scores = FullHouseScores::all_dice,
                       .straights = Straights::low_high};
    rules.points[Field::small_straight] = 15;
    rules.points[Field::large_straight] = 20;
    return rules;
}();

}  // namespace

std::span<const Preset> presets() {
    static const std::vector<Preset> rows{
        {"original", scoring_by({})},
        {"classic", scoring_by(classic)},
        {"german", scoring_by(german)},
        {"american", scoring_by(american)},
        {"scandinavian", scoring_by(scandinavian)},
        {"triple", scoring_by(american)
                       .set(&HouseRules::columns, 3)
                       .set(&HouseRules::column_order, ColumnOrder::whole_sheet)
                       .set(&HouseRules::column_factors, {1, 2, 3})},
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
