#include "protocol/rules_json.hpp"

#include <fmt/format.h>

namespace pasch::protocol {
namespace {

namespace allowed = rules::allowed;

std::optional<int> integer_if_given(const JsonReader& json, rules::Range range) {
    return json ? std::optional(json.integer(range)) : std::nullopt;
}

std::optional<bool> boolean_if_given(const JsonReader& json) {
    return json ? std::optional(json.boolean()) : std::nullopt;
}

template <Named Enum>
std::optional<Enum> named_if_given(const JsonReader& json) {
    return json ? std::optional(json.named<Enum>()) : std::nullopt;
}

int read_turn_seconds(const JsonReader& json) {
    const std::int64_t seconds = json.any_integer();
    if (seconds == 0 || allowed::turn_seconds.contains(seconds)) return static_cast<int>(seconds);
    json.complain(fmt::format("takes 0, or {} to {}", allowed::turn_seconds.min, allowed::turn_seconds.max));
    return 0;
}

template <typename Value>
void replace(Value& value, const std::optional<Value>& change) {
    if (change) value = *change;
}

}  // namespace

rules::HouseRules RulesChange::applied_to(rules::HouseRules rules) const {
    replace(rules.columns, columns);
    replace(rules.column_order, column_order);
    replace(rules.gift_policy, gift_policy);
    replace(rules.gift_choice, gift_choice);
    replace(rules.scoring.fields, fields);
    replace(rules.scoring.double_first_throw, double_first_throw);
    replace(rules.scoring.upper_threshold, upper_threshold);
    replace(rules.scoring.upper_bonus, upper_bonus);
    for (const rules::Field field : rules::red_fields)
        replace(rules.scoring.points[field], points[index_of(field)]);
    replace(rules.scoring.four_counts_as_two_pairs, four_counts_as_two_pairs);
    replace(rules.scoring.five_counts_as_full_house, five_counts_as_full_house);
    replace(rules.starting_bonus_throws, starting_bonus_throws);
    replace(rules.turn_seconds, turn_seconds);
    replace(rules.hints, hints);
    return rules;
}

RulesChange read_rules_change(const JsonReader& json) {
    RulesChange change;
    change.columns = integer_if_given(json["columns"], allowed::columns);
    change.column_order = named_if_given<rules::ColumnOrder>(json["column_order"]);
    change.gift_policy = named_if_given<rules::GiftPolicy>(json["gift_policy"]);
    change.gift_choice = named_if_given<rules::GiftChoice>(json["gift_choice"]);
    if (const JsonReader fields = json["fields"]) change.fields = read_fields(fields);
    change.double_first_throw = boolean_if_given(json["double_first_throw"]);
    change.upper_threshold = integer_if_given(json["upper_threshold"], allowed::upper_threshold);
    change.upper_bonus = integer_if_given(json["upper_bonus"], allowed::upper_bonus);
    if (const JsonReader points = json["points"]) {
        for (const rules::Field field : rules::red_fields) {
            change.points[index_of(field)] = integer_if_given(points[name_of(field)], allowed::points);
        }
    }
    change.four_counts_as_two_pairs = boolean_if_given(json["four_counts_as_two_pairs"]);
    change.five_counts_as_full_house = boolean_if_given(json["five_counts_as_full_house"]);
    change.starting_bonus_throws = integer_if_given(json["starting_bonus_throws"], allowed::starting_bonus_throws);
    if (const JsonReader seconds = json["turn_seconds"]) change.turn_seconds = read_turn_seconds(seconds);
    change.hints = boolean_if_given(json["hints"]);
    return change;
}

rules::HouseRules read_rules(const JsonReader& json) {
    return read_rules_change(json).applied_to({});
}

rules::FieldSet read_fields(const JsonReader& json) {
    rules::FieldSet fields;
    for (const JsonReader& item : json.items())
        fields.insert(item.named<rules::Field>());
    if (fields.empty()) json.complain("needs at least one field");
    return fields;
}

rules::Held read_held(const JsonReader& json) {
    rules::Held held;
    for (const JsonReader& item : json.items()) {
        const int position = item.integer({0, rules::dice_count - 1});
        if (held.contains(position)) json.complain("lists a position twice");
        held.insert(position);
    }
    return held;
}

void write(JsonWriter& json, const rules::HouseRules& rules) {
    const rules::ScoringRules& scoring = rules.scoring;
    json.object([&] {
        json.member("columns", rules.columns);
        json.member("column_order", rules.column_order);
        json.member("gift_policy", rules.gift_policy);
        json.member("gift_choice", rules.gift_choice);
        json.member("fields", scoring.fields);
        json.member("double_first_throw", scoring.double_first_throw);
        json.member("upper_threshold", scoring.upper_threshold);
        json.member("upper_bonus", scoring.upper_bonus);
        json.key("points").object([&] {
            for (const rules::Field field : rules::red_fields)
                json.member(name_of(field), scoring.points[field]);
        });
        json.member("four_counts_as_two_pairs", scoring.four_counts_as_two_pairs);
        json.member("five_counts_as_full_house", scoring.five_counts_as_full_house);
        json.member("starting_bonus_throws", rules.starting_bonus_throws);
        json.member("turn_seconds", rules.turn_seconds);
        json.member("hints", rules.hints);
    });
}

}  // namespace pasch::protocol
