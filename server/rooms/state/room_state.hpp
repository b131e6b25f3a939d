#pragma once

#include <optional>
#include <set>
#include <vector>

#include "rooms/ports/store.hpp"
#include "rooms/state/match.hpp"

namespace pasch::rooms {

/// The state of a room, without its connections, timers and storage.
struct RoomState : Snapshot {
    RoomCode code;
    std::optional<Match> match{};  ///< Unless in the lobby.
    std::vector<protocol::ChatLine> chat{};
    std::int64_t chat_lines_so_far = 0;
    std::set<PlayerId> connected{};
    std::int64_t operator_edits = 0;  ///< As it was when the room was loaded.
    std::optional<Uptime> alarm{};    ///< When a slow game next needs the room in memory.

    /// Nothing if the stored parts do not fit together.
    static std::optional<RoomState> restore(const RoomCode& code, StoredRoom stored, Time now);

    Phase phase() const;

    std::vector<PlayerId> seated() const;
    std::vector<PlayerId> waiting() const;

    /// Whether a person who has a seat and has not left is connected.
    bool is_attended() const;

    bool is_slow() const { return rules.pace == rules::Pace::slow; }

    /// Whether the clock and the bots go on with nobody there: in a slow game, while a person is left to come back.
    bool runs_unattended() const;

    bool may_have_hints(const Occupant& occupant) const { return rules.hints || occupant.handicap.hints; }

    bool has_move(PlayerId player) const { return match && match->has_move(player); }

    /// The seats of the people who have a move to make, without those for whom a bot stands in.
    std::vector<rules::Seat> movers() const;
};

}  // namespace pasch::rooms
