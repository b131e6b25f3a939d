#pragma once

#include <array>

#include "protocol/rules/scoring.hpp"

// Where dice may go in a column, and what they bring there: the rules that depend on what the column holds already.

namespace pasch::rules {

/// All about a column that decides what it offers.
struct Vacancies {
    FieldSet open{};
    bool five_scored = false;  ///< Five of a kind holds points.
    FieldOrder order = FieldOrder::free;
};

struct Offers {
    FieldSet fields{};
    std::array<Entry, field_count> entries{};  ///< For each of `fields`.

    const Entry& operator[](Field field) const { return entries[index_of(field)]; }
};

/// Those of the open fields that the order allows next.
FieldSet next_fields(FieldOrder order, FieldSet open);

/// Whether a column that is filled in this order can have exactly these of `fields` open.
bool follows_order(FieldOrder order, FieldSet fields, FieldSet open);

/// Whether the rules have a joker, and this column's Five of a kind is filled.
bool takes_jokers(const ScoringRules& rules, FieldSet open);

/// For the dice after the turn's `throws`th throw. A column with an open field always offers one.
Offers offers_for(const ScoringRules& rules, const Vacancies& column, const Dice& dice, int throws);

/// Whether two columns can offer different things for the same open field.
bool offers_depend_on_column(const HouseRules& rules);

}  // namespace pasch::rules
