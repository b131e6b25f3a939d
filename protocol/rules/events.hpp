#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "protocol/rules/dice.hpp"
#include "protocol/rules/field.hpp"
#include "protocol/rules/scoring.hpp"

// Events say what happened. They carry their outcome (faces, points, recipients), so that replaying a game
// decides nothing again.

namespace pasch::rules {

/// A place in the game's fixed order, from 0.
using Seat = int;

/// Numbers what a move answers. No two moves of a room answer the same step.
using Step = std::int64_t;

/// The recipient of each throw that is given away.
using Gift = std::vector<Seat>;

struct Thrown {
    Dice dice{};
    Held held{};
    bool bonus = false;

    bool operator==(const Thrown&) const = default;
};

struct Scored {
    Field field{};
    int column = 0;
    Entry entry{};
    Gift gift{};               ///< Empty in a game that is played together.
    bool awaits_gift = false;  ///< The giver picks the recipients next.

    /// Set if the player threw their own dice and wrote the entry: the bonus throws that they spent on it.
    std::optional<int> written{};

    bool operator==(const Scored&) const = default;
};

/// In a game that is played together this is only the pick, and the gift arrives when the round closes.
struct Gifted {
    Gift gift{};

    bool operator==(const Gifted&) const = default;
};

/// A written entry is replaced, perhaps by one in another field of its column.
struct Corrected {
    Field earlier_field{};
    int earlier_points = 0;
    Field field{};
    int column = 0;
    Entry entry{};
    int bonus_throws = 0;
    Gift gift{};             ///< If it has become a double. While its round is open, this is only the pick.
    Gift taken{};            ///< If it is one no more: the throws of its gift that come back.
    bool was_spent = false;  ///< Some of those had been spent, and stay so.

    bool operator==(const Corrected&) const = default;
};

struct TakenBack {
    Field field{};
    int column = 0;

    bool operator==(const TakenBack&) const = default;
};

struct Left {
    Gift gift{};  ///< The mover's open gift, if this leaves only one way to give it.

    bool operator==(const Left&) const = default;
};

/// What a seat brings to a game.
struct Seating {
    Handicap handicap{};
    bool has_own_dice = false;

    bool operator==(const Seating&) const = default;
};

/// A latecomer takes the seat after the last.
struct DealtIn {
    Seating seating{};

    bool operator==(const DealtIn&) const = default;
};

struct Ended {
    bool operator==(const Ended&) const = default;
};

struct Handout {
    Seat giver = 0;
    Gift gift{};  ///< In `RoundClosed`, empty for a gift to all opponents, or a round's would grow with the seats
                  ///< squared.

    bool operator==(const Handout&) const = default;
};

struct RoundClosed {
    std::vector<Handout> handouts{};

    bool operator==(const RoundClosed&) const = default;
};

struct Event {
    Seat seat = 0;  ///< Who acted. For `Ended` and `RoundClosed` nobody did, and it is that of the first open turn.
    std::variant<Thrown, Scored, Gifted, TakenBack, Left, Ended, RoundClosed, Corrected, DealtIn> what{};

    bool operator==(const Event&) const = default;
};

}  // namespace pasch::rules
