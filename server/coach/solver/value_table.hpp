#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <span>
#include <vector>

#include "coach/solver/layout.hpp"
#include "coach/solver/table_rules.hpp"

namespace pasch::coach {

/// A table has a level for each stock of bonus throws from 0 to this.
inline constexpr int most_exact_bonus_throws = 10;
inline constexpr int level_count = most_exact_bonus_throws + 1;

/// The points still to come from one column between two turns, under the best solitaire play and before its factor.
///
/// One thread fills the levels in order; any thread may read those that are published.
class ValueTable {
public:
    explicit ValueTable(const TableRules& rules);

    const TableRules& rules() const { return rules_; }

    /// One for each of the rules' orders. They lie one after the other in each level.
    std::span<const Layout> layouts() const { return layouts_; }

    /// The column's order has to be one of the rules'.
    std::size_t index_of(const ColumnState& column) const;

    std::size_t level_size() const { return layouts_.back().end(); }
    std::size_t bytes_when_full() const {
        return sizeof(*this) + layouts_.size() * sizeof(Layout) + level_count * level_size() * sizeof(float);
    }

    int published_levels() const { return published_.load(std::memory_order_acquire); }

    /// The level has to be published.
    float value(const ColumnState& column, int bonus_throws) const { return levels_[bonus_throws][index_of(column)]; }
    std::span<const float> level(int bonus_throws) const { return levels_[bonus_throws]; }

    /// For the filling thread. A level takes its memory, zeroed, when it is first asked for.
    std::span<float> level_to_fill(int bonus_throws);
    void publish(int levels) { published_.store(levels, std::memory_order_release); }

private:
    TableRules rules_;
    std::vector<Layout> layouts_;
    std::array<std::vector<float>, level_count> levels_;
    std::atomic<int> published_ = 0;
};

}  // namespace pasch::coach
