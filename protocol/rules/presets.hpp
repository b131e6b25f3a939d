#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "protocol/rules/house_rules.hpp"

namespace pasch::rules {

/// Values for some of the house rules, as in a `configure` message or a preset.
class RulesChange {
public:
    template <typename Owner, typename Value>
    RulesChange& set(Value Owner::* member, std::type_identity_t<Value> value) {
        for_each_rule([&](const auto& rule) {
            if constexpr (std::is_same_v<decltype(rule.member), Value Owner::*>) {
                if (rule.member == member) add(rule.key, [rule, value](HouseRules& rules) { rule.in(rules) = value; });
            }
        });
        return *this;
    }

    /// Leaves the other fields' points as they are.
    RulesChange& set_points(Field red_field, int points);

    bool names(std::string_view key) const;
    HouseRules applied_to(HouseRules rules) const;

private:
    struct Setting {
        std::string_view key;
        std::function<void(HouseRules&)> apply;
    };

    void add(std::string_view key, std::function<void(HouseRules&)> apply);

    std::vector<Setting> settings_;
};

struct Preset {
    std::string_view name;
    RulesChange change;
};

/// The first is the original game.
std::span<const Preset> presets();

}  // namespace pasch::rules
