#pragma once

#include <optional>
#include <span>

#include "protocol/rules/game.hpp"

namespace pasch::rules {

/// The throws that a double leaves unused.
inline constexpr int gift_throws = regular_throws - 1;

/// The gift for a double, or `nullopt` if the giver has to pick. `opponents` is in the order of `opponents_of`.
std::optional<Gift> automatic_gift(const Game& game, std::span<const Seat> opponents);

/// The gift under `one` or `split` that goes to the first of two or more `candidates`.
Gift gift_to_first(GiftPolicy policy, std::span<const Seat> candidates);

/// The seats whose stock of bonus throws the event changes. `game` is as it was before.
std::vector<Seat> seats_with_new_stock(const Game& game, const Event& event);

/// Whether the mover may pick this gift.
bool is_allowed_gift(const Game& game, const Gift& gift);

}  // namespace pasch::rules
