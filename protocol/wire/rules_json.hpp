#pragma once

#include "protocol/rules/dice.hpp"
#include "protocol/rules/presets.hpp"
#include "protocol/wire/json_reader.hpp"
#include "protocol/wire/json_writer.hpp"

namespace pasch::protocol {

/// The house rules that a message names, each within its range.
rules::RulesChange read_rules_change(const JsonReader& json);

/// Keys that are left out keep their defaults.
rules::HouseRules read_rules(const JsonReader& json);

rules::FieldSet read_fields(const JsonReader& json);
rules::Handicap read_handicap(const JsonReader& json);
rules::Held read_held(const JsonReader& json);

void write(JsonWriter& json, const rules::HouseRules& rules);

/// Only the rules that the change names.
void write(JsonWriter& json, const rules::RulesChange& change);

/// `null` for none.
void write(JsonWriter& json, const rules::Handicap& handicap);

/// The value of one rule.
void write_rule(JsonWriter& json, rules::FieldSet fields);
void write_rule(JsonWriter& json, const rules::RedPoints& points);
void write_rule(JsonWriter& json, const auto& plain) {
    json.value(plain);
}

}  // namespace pasch::protocol
