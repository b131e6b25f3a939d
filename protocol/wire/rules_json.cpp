#include "protocol/wire/rules_json.hpp"

#include <fmt/format.h>

namespace pasch::protocol {
namespace {

using rules::Rule;
using rules::RulesChange;

template <typename Owner>
void read_rule(const JsonReader& json, const Rule<Owner, int>& rule, RulesChange& change) {
    if (!rule.or_zero) {
        change.set(rule.member, json.integer(rule.range));
    } else if (const std::int64_t number = json.any_integer(); number == 0 || rule.range.contains(number)) {
        change.set(rule.member, static_cast<int>(number));
    } else {
        json.complain(fmt::format("takes 0, or {} to {}", rule.range.min, rule.range.max));
    }
}

template <typename Owner>
void read_rule(const JsonReader& json, const Rule<Owner, bool>& rule, RulesChange& change) {
    change.set(rule.member, json.boolean());
}

template <typename Owner, Named Enum>
void read_rule(const JsonReader& json, const Rule<Owner, Enum>& rule, RulesChange& change) {
    change.set(rule.member, json.named<Enum>());
}

void read_rule(const JsonReader& json, const Rule<rules::ScoringRules, rules::FieldSet>& rule, RulesChange& change) {
    change.set(rule.member, read_fields(json));
}

void read_rule(const JsonReader& json, const Rule<rules::ScoringRules, rules::RedPoints>& rule, RulesChange& change) {
    for (const rules::Field field : rules::red_fields) {
        if (const JsonReader points = json[name_of(field)]) change.set_points(field, points.integer(rule.range));
    }
}

template <typename Value, Value Usual>
void read_rule(const JsonReader& json, const Rule<rules::HouseRules, rules::PerColumn<Value, Usual>>& rule,
               RulesChange& change) {
    const std::vector<JsonReader> items = json.items();
    if (std::ssize(items) > rules::most_columns) {
        json.complain(fmt::format("takes at most {} entries, one for each column", rules::most_columns));
        return;
    }
    rules::PerColumn<Value, Usual> list;
    for (const JsonReader& item : items) {
        if constexpr (Named<Value>) {
            list.push_back(item.named<Value>());
        } else {
            list.push_back(item.integer(rule.range));
        }
    }
    change.set(rule.member, list);
}

}  // namespace

RulesChange read_rules_change(const JsonReader& json) {
    RulesChange change;
    rules::for_each_rule([&](const auto& rule) {
        if (const JsonReader given = json[rule.key]) read_rule(given, rule, change);
    });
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

rules::Handicap read_handicap(const JsonReader& json) {
    rules::Handicap handicap;
    if (const JsonReader throws = json["bonus_throws"])
        handicap.bonus_throws = throws.integer(rules::allowed::handicap_throws);
    if (const JsonReader points = json["points"]) handicap.points = points.integer(rules::allowed::handicap_points);
    if (const JsonReader hints = json["hints"]) handicap.hints = hints.boolean();
    return handicap;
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
    json.object(
        [&] { rules::for_each_rule([&](const auto& rule) { write_rule(json.key(rule.key), rule.in(rules)); }); });
}

void write(JsonWriter& json, const RulesChange& change) {
    const rules::HouseRules changed = change.applied_to({});
    json.object([&] {
        rules::for_each_rule([&](const auto& rule) {
            if (change.names(rule.key)) write_rule(json.key(rule.key), rule.in(changed));
        });
    });
}

void write(JsonWriter& json, const rules::Handicap& handicap) {
    if (!handicap.is_given()) {
        json.value(nullptr);
        return;
    }
    json.object([&] {
        json.member("bonus_throws", handicap.bonus_throws);
        json.member("points", handicap.points);
        json.member("hints", handicap.hints);
    });
}

void write_rule(JsonWriter& json, rules::FieldSet fields) {
    json.value(in_sheet_order(fields));
}

void write_rule(JsonWriter& json, const rules::RedPoints& points) {
    json.object([&] {
        for (const rules::Field field : rules::red_fields)
            json.member(name_of(field), points[field]);
    });
}

}  // namespace pasch::protocol
