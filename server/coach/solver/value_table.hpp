#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <span>
#include <vector>

#include "coach/solver/upper_states.hpp"

namespace pasch::coach {

/// A table has a level for each stock of bonus throws from 0 to this.
inline constexpr int most_exact_bonus_throws = 10;
inline constexpr int level_count = most_exact_bonus_throws + 1;

using rules::lower_fields;

/// The same rules, with every setting that cannot matter put back to its default.
rules::ScoringRules essence_of(const rules::ScoringRules& scoring);

/// The points still to come from one column between two turns, under the best solitaire play.
/// A level has a row for each upper state, and a row has a place for each set of open lower fields.
/// One thread fills the levels in order; any thread may read those that are published.
class ValueTable {
public:
    /// Floats to spare after each level, so that the widest vector can run past its end.
    static constexpr int padding = 16;

    explicit ValueTable(const rules::ScoringRules& rules);

    const rules::ScoringRules& rules() const { return rules_; }
    const UpperStates& upper_states() const { return upper_states_; }

    /// The sets of open lower fields in the order of a row: the smaller first.
    std::span<const rules::FieldSet> lower_sets() const { return lower_sets_; }
    int place_of(rules::FieldSet open) const { return places_[open.bits() >> rules::upper_fields.size()]; }
    std::size_t row_of(const ColumnState& column) const { return upper_states_.state_of(column) * lower_sets_.size(); }
    std::size_t index_of(const ColumnState& column) const { return row_of(column) + place_of(column.open); }

    std::size_t level_size() const { return upper_states_.size() * lower_sets_.size() + padding; }
    std::size_t bytes_when_full() const { return sizeof(*this) + level_count * level_size() * sizeof(float); }

    int published_levels() const { return published_.load(std::memory_order_acquire); }

    /// The level has to be published.
    float value(const ColumnState& column, int bonus_throws) const { return levels_[bonus_throws][index_of(column)]; }
    std::span<const float> level(int bonus_throws) const { return levels_[bonus_throws]; }

    /// For the filling thread. A level takes its memory, zeroed, when it is first asked for.
    std::span<float> level_to_fill(int bonus_throws);
    void publish(int levels) { published_.store(levels, std::memory_order_release); }

private:
    rules::ScoringRules rules_;
    UpperStates upper_states_;
    std::vector<rules::FieldSet> lower_sets_;
    std::array<std::uint16_t, 1U << lower_fields.size()> places_{};
    std::array<std::vector<float>, level_count> levels_;
    std::atomic<int> published_ = 0;
};

}  // namespace pasch::coach
