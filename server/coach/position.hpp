#pragma once

#include <vector>

#include "rules/game.hpp"

namespace pasch::coach {

/// All about a column that matters for its future.
struct ColumnState {
    rules::FieldSet open{};
    int upper = 0;

    bool operator==(const ColumnState&) const = default;
};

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
