#pragma once

#include "protocol/wire/game_log.hpp"

namespace pasch::tests {

/// Plays a copy to its end with the plainest moves.
void check_game_can_end(rules::Game game);

/// Every move was legal, every throw follows from the seed, and the game is over. Returns it as it ended.
rules::Game check_finished_game(const protocol::GameLog& log);

}  // namespace pasch::tests
