#pragma once

#include <functional>

#include "protocol/wire/names.hpp"

// House rules drawn from their rows, so that a new rule enters the tests by itself.

namespace pasch::tests {

/// Any number in the range.
using Draw = std::function<int(rules::Range)>;

inline void draw_value(int& number, const rules::RuleDetails& rule, const Draw& draw) {
    number = rule.or_zero && draw({0, 1}) == 0 ? 0 : draw(rule.range);
}

inline void draw_value(bool& flag, const rules::RuleDetails&, const Draw& draw) {
    flag = draw({0, 1}) == 1;
}

template <protocol::Named Enum>
void draw_value(Enum& choice, const rules::RuleDetails&, const Draw& draw) {
    choice = static_cast<Enum>(draw({0, protocol::names<Enum>.size() - 1}));
}

inline void draw_value(rules::FieldSet& fields, const rules::RuleDetails&, const Draw& draw) {
    fields = rules::FieldSet::from_bits(draw({1, rules::FieldSet::all().bits()}));
}

inline void draw_value(rules::RedPoints& points, const rules::RuleDetails& rule, const Draw& draw) {
    for (const rules::Field field : rules::red_fields)
        points[field] = draw(rule.range);
}

template <typename Value, Value Usual>
void draw_value(rules::PerColumn<Value, Usual>& list, const rules::RuleDetails& rule, const Draw& draw) {
    list = {};
    for (int left = draw({0, 1}) * draw({1, rules::most_columns}); left > 0; --left) {
        Value value{};
        draw_value(value, rule, draw);
        list.push_back(value);
    }
}

inline rules::HouseRules draw_rules(const Draw& draw) {
    rules::HouseRules drawn;
    rules::for_each_rule([&](const auto& rule) { draw_value(rule.in(drawn), rule, draw); });
    return drawn;
}

}  // namespace pasch::tests
