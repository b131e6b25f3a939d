#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "protocol/rules/events.hpp"
#include "protocol/rules/game.hpp"
#include "protocol/wire/basics.hpp"
#include "protocol/wire/fair_dice.hpp"
#include "protocol/wire/rules_json.hpp"

namespace pasch::protocol {

struct Participant {
    PlayerId id{};
    std::string name{};
    std::optional<BotLevel> bot{};
    rules::Handicap handicap{};
    bool own_dice = false;
    bool dealt_in = false;  ///< After the start. Such players come last.

    rules::Seating seating() const { return {handicap, own_dice}; }
    bool operator==(const Participant&) const = default;
};
PASCH_DESCRIBE(Participant, (), (id, name, bot, handicap), (own_dice, dealt_in))
PASCH_MEMBER(Participant, handicap, .or_null = true)
void check_json(const JsonReader& json, const Participant& participant);

/// A running game that comes out of a backup goes on under a new seed, since its old one may be known by then.
struct LaterSeed {
    std::int64_t first_move = 0;  ///< Its index in the game's moves.
    Seed seed{};

    bool operator==(const LaterSeed&) const = default;
};

struct LoggedMove {
    Step step = 0;
    Actor by = Actor::player;
    std::string nonce{};  ///< Of a throw.
    rules::Event event{};

    bool operator==(const LoggedMove&) const = default;
};

/// All of a game but its moves.
struct GameSetup {
    int number = 1;  ///< Within its room.
    rules::HouseRules rules{};
    std::vector<Participant> players{};  ///< By seat.
    rules::Seat starter = 0;
    Step first_step = 0;
    Seed seed{};
    Time started_at{};
    std::vector<LaterSeed> later_seeds{};  ///< In their order.

    const Seed& seed_for(std::int64_t move) const;

    /// No other game has it, not even one that began as this one did.
    const Seed& latest_seed() const { return later_seeds.empty() ? seed : later_seeds.back().seed; }

    int seats_at_start() const;
    bool is_solo() const { return players.size() == 1; }
    bool is_by_stand_in(const LoggedMove& move) const { return move.by == Actor::bot && !players[move.event.seat].bot; }
    rules::Game new_game() const;
    std::optional<rules::Seat> seat_of(PlayerId player) const;
    std::vector<PlayerId> ids_of(std::span<const rules::Seat> seats) const;
    bool operator==(const GameSetup&) const = default;
};

/// Whether the move answers the step that is due, and is safe to apply. It does not judge legality.
bool follows(const LoggedMove& move, const rules::Game& game);

/// Tells a finished game from every other, and from what it was before a correction.
struct GameVersion {
    Seed seed{};  ///< Its latest.
    Step last_step = 0;

    auto operator<=>(const GameVersion&) const = default;
};

/// A game is its setup and its moves, in the order in which they were made.
struct GameLog {
    GameSetup setup{};
    std::vector<LoggedMove> moves{};

    /// The game after its moves; nothing if they do not fit together. It does not judge their legality.
    std::optional<rules::Game> replay() const;

    GameVersion version() const;

    /// By seat: whether a bot made a move for that person.
    std::vector<bool> stand_ins() const;

    bool operator==(const GameLog&) const = default;
};

/// How many hints each player took, for those who took any.
using HintCounts = std::map<PlayerId, int>;

/// A finished game.
struct Record : GameLog {
    std::string room{};
    Time ended_at{};
    HintCounts hints{};

    bool operator==(const Record&) const = default;
};

}  // namespace pasch::protocol
