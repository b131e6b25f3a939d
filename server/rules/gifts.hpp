#pragma once

#include <optional>
#include <span>

#include "rules/game.hpp"

namespace pasch::rules {

/// The throws that a double leaves unused.
inline constexpr int gift_throws = regular_throws - 1;

/// The gift for a double, or `nullopt` if the giver has to pick. `opponents` is in the order of `opponents_of`.
std::optional<Gift> automatic_gift(const Game& game, std::span<const Seat> opponents);

/// The mover's open gift, given to whoever has the lowest total.
Gift gift_to_trailing(const Game& game);

/// Whether the mover may pick this gift.
bool is_allowed_gift(const Game& game, const Gift& gift);

}  // namespace pasch::rules
