#pragma once

#include <array>
#include <optional>

#include "protocol/json_reader.hpp"
#include "protocol/json_writer.hpp"
#include "rules/dice.hpp"
#include "rules/house_rules.hpp"

namespace pasch::protocol {

/// The house rules that a message names, each within its range.
struct RulesChange {
    std::optional<int> columns;
    std::optional<rules::ColumnOrder> column_order;
    std::optional<rules::GiftPolicy> gift_policy;
    std::optional<rules::GiftChoice> gift_choice;
    std::optional<rules::FieldSet> fields;
    std::optional<bool> double_first_throw;
    std::optional<int> upper_threshold;
    std::optional<int> upper_bonus;
    std::array<std::optional<int>, rules::field_count> points;
    std::optional<bool> four_counts_as_two_pairs;
    std::optional<bool> five_counts_as_full_house;
    std::optional<int> starting_bonus_throws;
    std::optional<int> turn_seconds;
    std::optional<bool> hints;

    rules::HouseRules applied_to(rules::HouseRules rules) const;
};

RulesChange read_rules_change(const JsonReader& json);

/// Keys that are left out keep their defaults.
rules::HouseRules read_rules(const JsonReader& json);

rules::FieldSet read_fields(const JsonReader& json);
rules::Held read_held(const JsonReader& json);

void write(JsonWriter& json, const rules::HouseRules& rules);

}  // namespace pasch::protocol
