// Prints the definitions of schema.json that follow from the rows of fields, house rules and presets, as one object.
// `./run schema` puts them in place, and a test fails while they are stale.

#include <iostream>

#include <nlohmann/json.hpp>

#include "protocol/wire/rules_json.hpp"

namespace pasch::protocol {
namespace {

using Json = nlohmann::ordered_json;

Json reference(const std::string& definition) {
    return {{"$ref", "#/$defs/" + definition}};
}

/// What `write` puts on the wire.
Json as_written(const auto& write) {
    JsonWriter json;
    write(json);
    return Json::parse(json.take());
}

Json value_of(const auto& rule_value) {
    return as_written([&](JsonWriter& json) { write_rule(json, rule_value); });
}

Json schema_of(const rules::RuleDetails& rule, int) {
    const Json number{{"type", "integer"}, {"minimum", rule.range.min}, {"maximum", rule.range.max}};
    return rule.or_zero ? Json{{"anyOf", {{{"const", 0}}, number}}} : number;
}

Json schema_of(const rules::RuleDetails&, bool) {
    return {{"type", "boolean"}};
}

template <Named Enum>
Json schema_of(const rules::RuleDetails&, Enum) {
    return {{"enum", names<Enum>}};
}

Json schema_of(const rules::RuleDetails&, rules::FieldSet) {
    return {{"type", "array"}, {"items", reference("field")}, {"minItems", 1}, {"uniqueItems", true}};
}

Json schema_of(const rules::RuleDetails& rule, const rules::RedPoints& points) {
    Json schema{{"type", "object"}};
    for (const rules::Field field : rules::red_fields)
        schema["properties"][std::string(name_of(field))] = schema_of(rule, points[field]);
    return schema;
}

template <typename Value, Value Usual>
Json schema_of(const rules::RuleDetails& rule, const rules::PerColumn<Value, Usual>&) {
    return {{"type", "array"}, {"items", schema_of(rule, Usual)}, {"maxItems", rules::most_columns}};
}

Json fields() {
    Json rows = Json::array();
    for (const rules::FieldRow& row : rules::field_rows) {
        const char* const section = row.section == rules::Section::upper ? "upper" : "lower";
        rows.push_back({{"id", name_of(row.field)}, {"section", section}, {"example", row.example}});
    }
    return rows;
}

Json presets() {
    Json changes;
    for (const rules::Preset& preset : rules::presets())
        changes[std::string(preset.name)] = as_written([&](JsonWriter& json) { write(json, preset.change); });
    return changes;
}

Json definitions() {
    const rules::HouseRules defaults;
    Json some{{"description", "Any of the house rules; see docs/rules.md."}, {"type", "object"}};
    Json all = reference("some_rules");
    all["type"] = "object";
    Json needs;
    rules::for_each_rule([&](const auto& rule) {
        const std::string key(rule.key);
        some["properties"][key] = schema_of(rule, rule.in(defaults));
        some["properties"][key]["default"] = value_of(rule.in(defaults));
        all["required"].push_back(key);
        if (!rule.needs.empty()) needs[key] = value_of(rule.needs);
    });
    const auto constant = [](const char* description, const Json& value) {
        return Json{{"description", description}, {"const", value}};
    };
    return {
        {"field", {{"enum", value_of(rules::FieldSet::all())}}},
        {"some_rules", some},
        {"all_rules", all},
        {"field_rows",
         constant("No message: every field in the order of the sheet, with faces that fit it.", fields())},
        {"rule_needs",
         constant("No message: these rules have an effect only with one of these fields in play.", needs)},
        {"presets", constant("No message: what each preset sets.", presets())},
    };
}

}  // namespace
}  // namespace pasch::protocol

int main() {
    std::cout << pasch::protocol::definitions() << '\n';
}
