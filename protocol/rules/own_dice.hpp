#pragma once

#include <array>
#include <optional>
#include <set>

#include "protocol/rules/offers.hpp"

// What can be written for dice that the server has not seen: whatever some throw would be offered.

namespace pasch::rules {

/// What a player says that their own dice have brought.
struct Claim {
    int points = 0;
    std::optional<bool> is_double{};  ///< Unless it is said, points that a later throw can bring too are no double.
    bool five_alike = false;          ///< Likewise, it need be said only if other dice can bring these points too.
    int bonus_throws = 0;
};

/// The entry for a throw that bears the claim out. Nothing if there is none.
std::optional<Entry> entry_claimed(const ScoringRules& rules, const Vacancies& column, Field field, const Claim& claim);

/// By the index of each field.
using Values = std::array<std::set<int>, field_count>;

/// All the points that each field can get under some rules.
struct PossibleValues {
    Values plain{};
    Values doubles{};
    Values five_alike{};  ///< From five alike in a column whose Five of a kind is filled, doubles included.
};

PossibleValues possible_values(const ScoringRules& rules);

/// Those that five alike can bring in this column.
Values values_of_five_alike(const ScoringRules& rules, const Vacancies& column);

}  // namespace pasch::rules
