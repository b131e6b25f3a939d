#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "coach/solver/upper_states.hpp"

namespace pasch::coach {

using rules::lower_fields;

/// Where a level of a value table keeps the states of columns with one field order. It has a row for each upper
/// state, and a row has a place for each lower state.
class Layout {
public:
    /// Floats to spare after the last row, so that the widest vector can run past its end.
    static constexpr int padding = 16;

    /// The first row begins at `offset`.
    Layout(const rules::ScoringRules& rules, rules::FieldOrder order, std::size_t offset);

    rules::FieldOrder order() const { return order_; }
    const UpperStates& upper_states() const { return upper_states_; }

    /// In the order of a row: those with fewer open fields first. Whether Five of a kind holds points is part of the
    /// state only under rules that pay for another.
    std::span<const ColumnState> lower_states() const { return lower_states_; }

    int place_of(const ColumnState& column) const { return places_[key_of(column)]; }
    std::size_t row_of(const ColumnState& column) const {
        return offset_ + upper_states_.state_of(column) * lower_states_.size();
    }

    std::size_t begin() const { return offset_; }
    std::size_t end() const { return offset_ + upper_states_.size() * lower_states_.size() + padding; }

private:
    static std::size_t key_of(const ColumnState& column) {
        return 2 * std::size_t{column.open.bits() >> rules::upper_fields.size()} + (column.five_scored ? 1 : 0);
    }

    rules::FieldOrder order_;
    std::size_t offset_;
    UpperStates upper_states_;
    std::vector<ColumnState> lower_states_;
    std::array<std::uint16_t, 2U << lower_fields.size()> places_{};
};

}  // namespace pasch::coach
