#pragma once

#include <optional>
#include <vector>

#include "protocol/wire/game_log.hpp"
#include "rooms/basics.hpp"

namespace pasch::rooms {

struct Member : protocol::Participant {
    std::optional<protocol::Bytes32> token_hash{};  ///< None for a bot, or after leaving.
    bool waiting = false;                           ///< For the next game.
    bool left = false;
    std::optional<protocol::BotLevel> stand_in{};  ///< Plays for them while they are absent.
    int hints = 0;                                 ///< Asked for in the latest game.

    /// The bot that makes this seat's moves, be it the player or a stand-in.
    std::optional<protocol::BotLevel> playing_bot() const { return bot ? bot : stand_in; }

    bool operator==(const Member&) const = default;
};

struct Starter {
    PlayerId player{};
    rules::Seat seat = 0;

    bool operator==(const Starter&) const = default;
};

/// What the mover had left when the turn clock stopped. It holds only while the game is still at `step`.
struct StoppedClock {
    Step step = 0;
    Duration left{};

    bool operator==(const StoppedClock&) const = default;
};

/// All that a room stores, apart from its games and its chat.
struct Snapshot {
    rules::HouseRules rules{};
    std::vector<Member> members{};  ///< The seats in order, then those waiting. A game's seats stay until the rematch.
    PlayerId host{};
    int players_so_far = 0;
    int games_so_far = 0;
    bool in_lobby = true;
    Step first_step = 0;  ///< Of the running game, or in the lobby of the next.
    std::optional<Starter> last_starter{};
    std::optional<StoppedClock> stopped_clock{};

    bool operator==(const Snapshot&) const = default;
};

}  // namespace pasch::rooms
