#pragma once

#include "protocol/wire/view.hpp"
#include "rooms/basics.hpp"

namespace pasch::rooms {

class Match;

/// The games that have ended with no gap of six hours between them, up to the latest rematch.
struct Evening {
    protocol::EveningView tally{};  ///< Without places.
    Time last_ended_at{};           ///< Also of a game that has had no rematch yet.

    /// Starts afresh after such a gap.
    void lapse(Time date);

    /// With that match, if it counts: a finished game of two or more that did not end early.
    protocol::EveningView with(const Match& match) const;

    bool operator==(const Evening&) const = default;
};
PASCH_DESCRIBE(Evening, (), (tally, last_ended_at))

protocol::EveningView with_places(protocol::EveningView tally);

}  // namespace pasch::rooms
