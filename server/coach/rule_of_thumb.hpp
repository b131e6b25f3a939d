#pragma once

#include "coach/advice.hpp"

namespace pasch::coach {

/// An outlook that needs no table: each open field is worth what it usually brings.
Outlook rule_of_thumb(const rules::ScoringRules& rules);

/// A sensible move for a mover whose time is up. It never spends a bonus throw.
rules::Move move_for_timeout(const rules::Game& game);

}  // namespace pasch::coach
