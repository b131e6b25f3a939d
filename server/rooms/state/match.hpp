#pragma once

#include <optional>
#include <span>
#include <vector>

#include "protocol/wire/game_log.hpp"
#include "rooms/state/turn_clock.hpp"

namespace pasch::rooms {

/// A game as it is played in a room: the rules' state, with its clock and the holds on show.
class Match {
public:
    explicit Match(protocol::GameSetup setup);

    /// Nothing if the moves do not fit together.
    static std::optional<Match> replay(const protocol::GameLog& log, Time now);

    const protocol::GameSetup& setup() const { return setup_; }
    const rules::Game& game() const { return game_; }
    PlayerId player_at(rules::Seat seat) const { return setup_.players[seat].id; }

    bool has_move(PlayerId player) const;

    int moves_made() const { return moves_made_; }

    /// How often play has passed on to the next turn or round.
    int turns_opened() const { return turns_opened_; }

    /// The latest moves other than throws, for a newcomer's log.
    std::span<const protocol::LoggedMove> recent_moves() const { return recent_moves_; }

    /// Only what a player did themselves can be taken back.
    bool is_entry_final(rules::Seat seat) const { return seats_[seat].is_entry_final; }

    rules::Held shown_holds(const rules::Turn& turn) const {
        return turn.throws == 0 ? rules::Held{} : seats_[turn.seat].shown_holds;
    }

    void show_holds(rules::Seat seat, rules::Held held) { seats_[seat].shown_holds = held; }

    const TurnClock& clock() const { return clock_; }
    TurnClock& clock() { return clock_; }

    void apply(const protocol::LoggedMove& move, Time now);

private:
    struct SeatState {
        rules::Held shown_holds;  ///< They stay after an entry, so that a takeback shows them again.
        bool is_entry_final = false;
    };

    void remember(const protocol::LoggedMove& move);

    protocol::GameSetup setup_;
    rules::Game game_;
    int moves_made_ = 0;
    int turns_opened_ = 0;
    TurnClock clock_;
    std::vector<SeatState> seats_;
    std::vector<protocol::LoggedMove> recent_moves_;
};

}  // namespace pasch::rooms
