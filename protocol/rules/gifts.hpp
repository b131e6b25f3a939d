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

/// Whether the giver may pick this gift.
bool is_allowed_gift(const Game& game, Seat giver, const Gift& gift);

/// Whether a gift has to be picked before that seat's entries can be corrected.
bool awaits_gift_before_correction(const Game& game, Seat seat);

/// The gifts of a round in which everyone has finished their turn.
std::vector<Handout> gifts_of_round(const Game& game);

/// The recipient of each throw, also for a gift to all.
Gift spelt_out(const Game& game, const Handout& handout);

/// The gifts that arrive with the event, or that it undoes, each spelt out. `game` is as it was before.
std::vector<Handout> gifts_moved_by(const Game& game, const Event& event);

bool undoes_gifts(const Event& event);

/// The seats whose stock of bonus throws the event changes, in order. `game` is as it was before.
std::vector<Seat> seats_with_new_stock(const Game& game, const Event& event);

}  // namespace pasch::rules
