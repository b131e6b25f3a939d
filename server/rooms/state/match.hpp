#pragma once

#include <optional>
#include <span>
#include <vector>

#include "protocol/wire/game_log.hpp"
#include "rooms/state/turn_clock.hpp"

namespace pasch::rooms {

/// A game as it is played in a room: the rules' state, with its steps, its clock and the holds on show.
class Match {
public:
    explicit Match(protocol::GameSetup setup);

    /// Nothing if the moves do not fit together.
    static std::optional<Match> replay(const protocol::GameLog& log, Time now);

    const protocol::GameSetup& setup() const { return setup_; }
    const rules::Game& game() const { return game_; }
    PlayerId player_at(rules::Seat seat) const { return setup_.players[seat].id; }

    /// The step that the next move answers.
    Step step() const { return step_; }

    /// The latest moves other than throws, for a newcomer's log.
    std::span<const protocol::LoggedMove> recent_moves() const { return recent_moves_; }

    /// Only what a player did themselves can be taken back.
    bool last_entry_is_final() const { return last_entry_is_final_; }

    rules::Held shown_holds() const { return shown_holds_; }
    void show_holds(rules::Held held) { shown_holds_ = held; }

    const TurnClock& clock() const { return clock_; }
    TurnClock& clock() { return clock_; }

    void apply(const protocol::LoggedMove& move, Time now);

private:
    void remember(const protocol::LoggedMove& move);

    protocol::GameSetup setup_;
    rules::Game game_;
    Step step_;
    TurnClock clock_;
    rules::Held shown_holds_;
    rules::Held holds_at_entry_;  ///< A takeback shows them again.
    bool last_entry_is_final_ = false;
    std::vector<protocol::LoggedMove> recent_moves_;
};

}  // namespace pasch::rooms
