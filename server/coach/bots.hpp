#pragma once

#include "coach/value_table.hpp"
#include "rules/decide.hpp"

// Each gives the next move of a running game's mover. A `rules::Game` holds only what everyone at the table can see.

namespace pasch::coach {

/// Goes for the most points now, and never thinks of later turns.
rules::Move easy_move(const rules::Game& game);

/// Plans the turn, and judges the rest by rule of thumb.
rules::Move medium_move(const rules::Game& game);

/// The best solitaire play. The table needs at least one level.
rules::Move expert_move(const rules::Game& game, const ValueTable& table);

/// For a mover whose time is up: as `medium_move`, but it never spends a bonus throw.
rules::Move move_for_timeout(const rules::Game& game);

}  // namespace pasch::coach
