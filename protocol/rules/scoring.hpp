#pragma once

#include "protocol/rules/dice.hpp"
#include "protocol/rules/field.hpp"
#include "protocol/rules/house_rules.hpp"

namespace pasch::rules {

/// What filling a field yields.
struct Entry {
    int points = 0;
    bool is_double = false;
    int extra = 0;  ///< The bonus for another five alike, besides `points`.

    bool operator==(const Entry&) const = default;
};

/// Whether the dice show what the field needs. The upper fields and chance need nothing.
bool fits(const ScoringRules& rules, Field field, const Dice& dice);

/// The entry for these dice after the turn's `throws`th throw, whatever else the column holds.
Entry entry_for(const ScoringRules& rules, Field field, const Dice& dice, int throws);

/// The extra points that a column earns with this sum in its upper section.
int upper_bonus_for(const ScoringRules& rules, int upper_sum);

}  // namespace pasch::rules
