#pragma once

#include <optional>
#include <string_view>

#include "protocol/rules/game.hpp"

namespace pasch::rules {

/// What holds for every game that only legal moves have changed. Names the first thing that does not, if any.
std::optional<std::string_view> broken_invariant(const Game& game);

}  // namespace pasch::rules
