#pragma once

#include <optional>
#include <vector>

#include "protocol/wire/game_log.hpp"
#include "protocol/wire/messages.hpp"
#include "rooms/basics.hpp"

namespace pasch::rooms {

/// Each has the rights of those before it. A member has played in the room, or was let in by a member.
BOOST_DEFINE_FIXED_ENUM_CLASS(Role, std::uint8_t, visitor, member, owner)

/// Whoever has a seat.
struct Occupant : protocol::Participant {
    std::optional<protocol::Bytes32> token_hash{};  ///< None for a bot, or after leaving.
    bool waiting = false;                           ///< For the next game.
    bool left = false;
    std::optional<protocol::BotLevel> stand_in{};  ///< Plays for them while they are absent.
    int hints = 0;                                 ///< Asked for in the latest game.
    Role role = Role::visitor;                     ///< That of a bot too, and of whoever has left.
    protocol::Look look{};
    int timeouts = 0;                ///< In a row, in a slow game.
    std::optional<int> nudged_in{};  ///< The game's `turns_opened` when they were last nudged.
    std::vector<protocol::Subscription> subscriptions{};

    /// The devices of whoever had the seat before hear no more of it.
    void replace_token(const std::optional<protocol::Bytes32>& hash) {
        token_hash = hash;
        subscriptions.clear();
    }

    /// The bot that makes this seat's moves, be it the player or a stand-in.
    std::optional<protocol::BotLevel> playing_bot() const { return bot ? bot : stand_in; }

    bool plays_in_person() const { return !waiting && !left && !playing_bot(); }

    bool operator==(const Occupant&) const = default;
};

/// Someone without a seat who asks to be let in.
struct Knock {
    int number = 0;
    std::string name{};
    protocol::Bytes32 token_hash{};  ///< Of the token that is to open their seat.
    PlayerId player{};               ///< Whose seat they ask for; `nobody` for a new one.

    bool operator==(const Knock&) const = default;
};

/// The token of an owner whose seat was given to someone else. It still makes its holder an owner with a seat.
struct OwnerKey {
    PlayerId player{};
    std::string name{};
    protocol::Bytes32 token_hash{};

    bool operator==(const OwnerKey&) const = default;
};

struct Club {
    std::string name{};
    bool is_closed = false;  ///< Newcomers have to knock.
    std::vector<Knock> knocks{};
    std::vector<std::string> barred{};
    std::vector<OwnerKey> owner_keys{};
    std::vector<protocol::SavedRules> saved_rules{};

    bool operator==(const Club&) const = default;
};

struct Starter {
    PlayerId player{};
    rules::Seat seat = 0;

    bool operator==(const Starter&) const = default;
};

/// What the mover had left when the turn clock stopped. It holds only while `step` is the game's latest.
struct StoppedClock {
    Step step = 0;
    Duration left{};

    bool operator==(const StoppedClock&) const = default;
};

/// The turn clock of a slow game, while it runs.
struct RunningClock {
    Uptime deadline{};
    bool has_reminded = false;

    bool operator==(const RunningClock&) const = default;
};

/// All that a room stores, apart from its games and its chat.
struct Snapshot {
    rules::HouseRules rules{};
    std::vector<Occupant>
        occupants{};  ///< The seats in order, then those waiting. A game's seats stay until the rematch.
    PlayerId host{};
    int players_so_far = 0;
    int games_so_far = 0;
    bool in_lobby = true;
    Step first_step = 0;  ///< Of the running game, or in the lobby of the next.
    std::optional<Starter> last_starter{};
    std::optional<StoppedClock> stopped_clock{};
    Club club{};
    bool host_was_chosen = false;  ///< By an owner, so that the role does not go back to an owner who connects.
    std::optional<RunningClock> running_clock{};
    std::optional<PlayerId> paused_by{};  ///< `nobody` if the game has paused itself.
    bool hurried = false;                 ///< The bots move without their pauses.

    /// Null if there is no such occupant.
    const Occupant* find(PlayerId player) const;
    Occupant* find(PlayerId player);

    /// Who has this clean name, in any letter case, and has not left; `nobody` if none.
    PlayerId called(std::string_view name) const;

    bool is(Role at_least, PlayerId player) const;
    std::vector<PlayerId> owners() const;

    /// Whether anyone is an owner, or can become one again with their token.
    bool is_owned() const;

    bool operator==(const Snapshot&) const = default;
};

}  // namespace pasch::rooms
