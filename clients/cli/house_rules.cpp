#include "clients/cli/house_rules.hpp"

#include <charconv>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "clients/cli/fields.hpp"
#include "protocol/rules_json.hpp"
#include "protocol/text.hpp"

namespace pasch::cli {
namespace {

using protocol::JsonWriter;
using protocol::name_of;
using Words = std::span<const std::string>;

struct RuleText {
    std::string_view key;
    std::string value;
};

std::vector<RuleText> texts_of(const rules::HouseRules& rules) {
    const rules::ScoringRules& scoring = rules.scoring;
    const auto on_or_off = [](bool is_on) { return is_on ? "on" : "off"; };
    std::vector<std::string_view> fields;
    for (const rules::Field field : scoring.fields)
        fields.push_back(words_for(field).key);
    std::vector<RuleText> texts{
        {"columns", std::to_string(rules.columns)},
        {"column_order", std::string(name_of(rules.column_order))},
        {"fields", fmt::to_string(fmt::join(fields, " "))},
        {"upper_threshold", std::to_string(scoring.upper_threshold)},
        {"upper_bonus", std::to_string(scoring.upper_bonus)},
        {"four_counts_as_two_pairs", on_or_off(scoring.four_counts_as_two_pairs)},
        {"five_counts_as_full_house", on_or_off(scoring.five_counts_as_full_house)},
        {"double_first_throw", on_or_off(scoring.double_first_throw)},
        {"gift_policy", std::string(name_of(rules.gift_policy))},
        {"gift_choice", std::string(name_of(rules.gift_choice))},
        {"starting_bonus_throws", std::to_string(rules.starting_bonus_throws)},
        {"turn_seconds", std::to_string(rules.turn_seconds)},
        {"hints", on_or_off(rules.hints)},
    };
    for (const rules::Field field : rules::red_fields)
        texts.push_back({name_of(field), std::to_string(scoring.points[field])});
    return texts;
}

rules::HouseRules classic_rules() {
    rules::HouseRules rules;
    rules.scoring.fields = rules::FieldSet::all() - rules::FieldSet{rules::Field::pair, rules::Field::two_pairs};
    rules.scoring.double_first_throw = false;
    rules.scoring.upper_threshold = 63;
    return rules;
}

template <std::invocable<JsonWriter&> WriteRules>
std::string message_with(const WriteRules& write_rules) {
    return protocol::json_object([&](JsonWriter& json) {
        json.member("type", "configure");
        write_rules(json.key("rules"));
    });
}

void write_value(JsonWriter& json, const std::string& value) {
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), number);
    if (error == std::errc{} && end == value.data() + value.size()) {
        json.value(number);
    } else if (value == "on" || value == "yes" || value == "true") {
        json.value(true);
    } else if (value == "off" || value == "no" || value == "false") {
        json.value(false);
    } else {
        json.value(value);
    }
}

std::expected<std::string, std::string> change_fields(Words words) {
    rules::FieldSet fields;
    for (const std::string& word : words) {
        const auto field = find_field(word);
        if (!field && word != "all") return std::unexpected(field.error());
        fields = fields | (field ? rules::FieldSet{*field} : rules::FieldSet::all());
    }
    return message_with([&](JsonWriter& json) { json.object([&] { json.member("fields", fields); }); });
}

std::expected<std::string, std::string> change_rule(std::string_view key, Words words) {
    if (key == "fields") return change_fields(words);
    const std::string value = fmt::to_string(fmt::join(words, "_"));
    const bool is_points = protocol::from_name<rules::Field>(key).has_value();
    return message_with([&](JsonWriter& json) {
        const auto write_rule = [&] { write_value(json.key(key), value); };
        json.object([&] { is_points ? json.key("points").object(write_rule) : write_rule(); });
    });
}

/// Without letter case and spaces, and with `ss` for `ß`.
std::string squeezed(std::string_view text) {
    return protocol::name_key(fmt::to_string(fmt::join(words_of(text), "")));
}

}  // namespace

std::string summarise(const rules::HouseRules& rules) {
    if (rules == classic_rules()) return "The rules are the classic ones.";
    const std::vector<RuleText> original = texts_of({});
    const std::vector<RuleText> texts = texts_of(rules);
    std::vector<std::string> changes;
    for (std::size_t index = 0; index < texts.size(); ++index) {
        const auto& [key, value] = texts[index];
        if (value != original[index].value) changes.push_back(fmt::format("{} {}", key, value));
    }
    if (changes.empty()) return "The rules are the original ones.";
    return fmt::format("House rules: {}.", fmt::join(changes, ", "));
}

Lines draw_rules(const rules::HouseRules& rules) {
    Lines lines;
    for (const auto& [key, value] : texts_of(rules))
        lines.push_back({{fmt::format("  {:<27}", key)}, {value, Style::bold}});
    return lines;
}

std::expected<std::string, std::string> configure_message(std::string_view typed) {
    const std::vector<std::string> words = words_of(typed);
    if (words.size() == 1 && (words[0] == "original" || words[0] == "classic")) {
        const rules::HouseRules preset = words[0] == "classic" ? classic_rules() : rules::HouseRules{};
        return message_with([&](JsonWriter& json) { write(json, preset); });
    }
    for (const RuleText& rule : texts_of({})) {
        const std::vector<std::string> key = words_of(rule.key);
        if (words.size() > key.size() && std::ranges::equal(key, Words(words).first(key.size()))) {
            return change_rule(rule.key, Words(words).subspan(key.size()));
        }
    }
    return std::unexpected("Type rules KEY VALUE, rules original or rules classic. rules alone lists the keys.");
}

std::expected<rules::Field, std::string> find_field(std::string_view typed) {
    const std::string wanted = squeezed(typed);
    if (wanted.empty()) return std::unexpected("Name a field, as in score fh or score full house.");
    std::vector<std::string_view> labels;
    rules::Field found{};
    for (const rules::Field field : rules::FieldSet::all()) {
        const FieldWords& words = words_for(field);
        if (wanted == words.key) return field;
        if (!squeezed(words.label).starts_with(wanted) && !squeezed(words.german).starts_with(wanted)) continue;
        labels.push_back(words.label);
        found = field;
    }
    if (labels.size() == 1) return found;
    if (labels.empty()) return std::unexpected(fmt::format("No field is called '{}'. sheet lists them.", typed));
    return std::unexpected(fmt::format("'{}' could be {}.", typed, fmt::join(labels, " or ")));
}

}  // namespace pasch::cli
