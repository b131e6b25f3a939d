#pragma once

#include "coach/advice.hpp"
#include "coach/value_table.hpp"

namespace pasch::coach {

/// The outlook under the best solitaire play, from the levels that are published now; there has to be one.
/// It borrows the table. docs/coach.md says how it goes beyond what the table holds.
Outlook best_play(const ValueTable& table, rules::ColumnOrder order);

/// Whether advice from `best_play` is exact for this position.
bool is_exact(const Position& position, const ValueTable& table);

}  // namespace pasch::coach
