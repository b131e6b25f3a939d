#pragma once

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
    Gift gift{};
    bool awaits_gift = false;  ///< The giver picks the recipients next.

    bool operator==(const Scored&) const = default;
};

struct Gifted {
    Gift gift{};

    bool operator==(const Gifted&) const = default;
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

struct Ended {
    bool operator==(const Ended&) const = default;
};

struct Event {
    Seat seat = 0;  ///< Who acted; for `Ended`, whose turn it was.
    std::variant<Thrown, Scored, Gifted, TakenBack, Left, Ended> what{};

    bool operator==(const Event&) const = default;
};

}  // namespace pasch::rules
