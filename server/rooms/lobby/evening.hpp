#pragma once

#include "protocol/wire/view.hpp"
#include "rooms/basics.hpp"

namespace pasch::rooms {

class Match;
struct Club;

/// The games with no gap of six hours between them, up to the latest rematch.
struct Evening {
    protocol::EveningView tally{};  ///< Without places.
    Time last_ended_at{};           ///< Also of a game that has had no rematch yet.

    /// Starts afresh after such a gap.
    void lapse(Time date);

    /// A game that has itself lasted that long, as a slow one does, leaves the earlier ones behind too.
    void note_end(Time started_at, Time date);

    /// With that match, if it counts: a finished game of two or more that did not end early.
    protocol::EveningView with(const Match& match) const;

    bool operator==(const Evening&) const = default;
};
PASCH_DESCRIBE(Evening, (), (tally, last_ended_at))

/// With places, and with one entry for people who were merged, or for a bot that has been seated anew.
protocol::EveningView ranked(const protocol::EveningView& tally, const Club& club);

}  // namespace pasch::rooms
