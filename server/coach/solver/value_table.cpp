#include "coach/solver/value_table.hpp"

#include <algorithm>

namespace pasch::coach {

ValueTable::ValueTable(const TableRules& rules) : rules_(rules) {
    layouts_.reserve(rules.orders.size());
    for (const rules::FieldOrder order : rules.orders)
        layouts_.emplace_back(rules, order, layouts_.empty() ? 0 : level_size());
}

std::size_t ValueTable::index_of(const ColumnState& column) const {
    const Layout& layout = *std::ranges::find(layouts_, column.order, &Layout::order);
    return layout.row_of(column) + layout.place_of(column);
}

std::span<float> ValueTable::level_to_fill(int bonus_throws) {
    levels_[bonus_throws].resize(level_size());
    return levels_[bonus_throws];
}

}  // namespace pasch::coach
