#pragma once

#include "protocol/rules/house_rules.hpp"

namespace pasch::coach {

using OrderSet = rules::SmallSet<rules::FieldOrder, 3>;

/// What a value table is solved for: how a column scores, and the orders in which the sheet's columns are filled.
struct TableRules : rules::ScoringRules {
    TableRules(const rules::ScoringRules& scoring = {}, OrderSet field_orders = {rules::FieldOrder::free})
        : ScoringRules(scoring), orders(field_orders) {}

    auto operator<=>(const TableRules&) const = default;

    OrderSet orders;
};

TableRules table_rules_of(const rules::HouseRules& rules);

/// The same rules, with every setting that cannot matter put back to its default.
TableRules essence_of(const TableRules& rules);

}  // namespace pasch::coach
