#pragma once

#include "coach/solver/sheet_tables.hpp"
#include "protocol/records/daily.hpp"

// The tables need only their first level.

namespace pasch::coach {

/// The choices have to be legal. A turn that was left open is left out.
protocol::DailyPlay review_choices(const protocol::Daily& daily, const protocol::Choices& choices,
                                   const SheetTables& tables);

/// The expert sees no die before it is thrown either.
protocol::Choices choices_of_expert(const protocol::Daily& daily, const SheetTables& tables);

}  // namespace pasch::coach
