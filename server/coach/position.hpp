#pragma once

#include <span>
#include <vector>

#include "protocol/rules/game.hpp"

namespace pasch::coach {

/// All about a column that matters for its future.
struct ColumnState {
    rules::FieldSet open{};
    int upper = 0;

    /// After an entry in `field`, with that many dice counting for the upper section.
    ColumnState after(rules::Field field, int counting_dice) const {
        return {open - rules::FieldSet{field}, upper + counting_dice * rules::face_of(field)};
    }

    bool operator==(const ColumnState&) const = default;
};

inline int turns_left(std::span<const ColumnState> columns) {
    int turns = 0;
    for (const ColumnState& column : columns)
        turns += column.open.size();
    return turns;
}

/// How many dice of an entry count for the upper section.
inline int counting_dice(rules::Field field, int points) {
    return rules::upper_fields.contains(field) ? points / rules::face_of(field) : 0;
}

inline int upper_bonus_between(const rules::ScoringRules& rules, const ColumnState& before, const ColumnState& after) {
    return rules::upper_bonus_for(rules, after.upper) - rules::upper_bonus_for(rules, before.upper);
}

/// One player's prospects, as if they played alone.
struct Position {
    rules::ScoringRules rules{};
    std::vector<ColumnState> columns{};
    rules::ColumnSet writable{};
    int bonus_throws = 0;
    int throws = 0;
    rules::Dice dice{};  ///< Meaningless before the first throw.
};

/// For anyone but a mover who has yet to fill a field, that is the position before their next first throw.
Position position_of(const rules::Game& game, rules::Seat seat);

}  // namespace pasch::coach
