#pragma once

#include <string>

#include "protocol/commands.hpp"
#include "rooms/change.hpp"
#include "rooms/table.hpp"
#include "rules/decide.hpp"

// The moves of a running game.

namespace pasch::rooms {

Outcome act(Table& table, const Occasion& occasion, const protocol::Hold& command);
Outcome act(Table& table, const Occasion& occasion, const protocol::Roll& command);
Outcome act(Table& table, const Occasion& occasion, const protocol::Score& command);
Outcome act(Table& table, const Occasion& occasion, const protocol::Gift& command);
Outcome act(Table& table, const Occasion& occasion, const protocol::Takeback& command);
Outcome act(Table& table, const Occasion& occasion, const protocol::EndGame& command);

/// Checks that the sender may have a hint now.
std::expected<void, Error> check_hint(const Table& table, const Occasion& occasion, Step step);

struct Attempt {
    rules::Seat seat = 0;
    rules::Move move;  ///< The faces of a throw are ignored: they come from the game's seed.
    protocol::Actor by = protocol::Actor::player;
    std::string nonce{};
};

/// The way that every move takes, whoever makes it.
Outcome play(Match& match, Attempt attempt, Time now);

}  // namespace pasch::rooms
