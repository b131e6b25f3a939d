#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "protocol/records/league.hpp"
#include "protocol/wire/view.hpp"
#include "rooms/match/turn_clock.hpp"

namespace pasch::rooms {

/// What holds for a person or a bot in one game alone, and does not follow from its moves.
struct Seat {
    std::optional<protocol::BotLevel> stand_in{};  ///< Plays while the person is absent.
    int hints = 0;
    int timeouts = 0;                ///< In a row, in a slow game.
    std::optional<int> nudged_in{};  ///< The match's `turns_opened` at the last nudge.
    PlayerId nudged_by{};

    bool operator==(const Seat&) const = default;
};
PASCH_DESCRIBE(Seat, (), (), (stand_in, hints, timeouts, nudged_in, nudged_by))

struct Pause {
    PlayerId by{};  ///< `nobody` if the game has paused itself.

    bool operator==(const Pause&) const = default;
};
PASCH_DESCRIBE(Pause, (), (), (by))

/// What is stored of a match, besides its setup and its moves.
struct MatchNotes {
    std::vector<Seat> seats{};
    std::optional<Pause> pause{};
    std::optional<TurnClock::Reading> clock{};  ///< Without it, the open turns have their whole time.
    int interruptions = 0;

    bool operator==(const MatchNotes&) const = default;
};
PASCH_DESCRIBE(MatchNotes, (), (seats), (pause, clock, interruptions))

/// All that a match knows of its room.
struct Surroundings {
    bool has_player = false;  ///< Someone who is still in the game is connected.
    std::size_t viewers = 0;
    bool can_store = true;
    bool is_saving = false;
    bool is_planning = false;  ///< A move of a bot or of the clock is being worked out.
    bool is_hurried = false;
    bool paces_bots = true;
    Duration round_pause{};
};

/// Something that a match does by itself.
struct Task {
    enum class Kind : std::uint8_t { time_out, close_round, move_bot, remind };

    Kind kind{};
    Uptime due{};
    rules::Seat seat = 0;
};

/// One game as it is played: the rules' state, its seats and its clock. It knows nothing of the club.
class Match {
public:
    Match(protocol::GameSetup setup, Uptime now);

    /// Nothing if the moves and the notes do not fit together.
    static std::optional<Match> restore(const protocol::GameLog& log, const MatchNotes& notes, Uptime now);

    const protocol::GameSetup& setup() const { return setup_; }
    std::span<const protocol::Bytes32> commitments() const { return commitments_; }
    const rules::Game& game() const { return game_; }
    const std::optional<protocol::WritableValues>& values() const { return values_; }
    const TurnClock& clock() const { return clock_; }
    bool is_running() const { return !game_.is_over(); }
    bool is_slow() const { return setup_.rules.pace == rules::Pace::slow; }
    const std::optional<Pause>& pause() const { return pause_; }
    bool has_paused_itself() const { return pause_ == Pause{}; }
    int moves_made() const { return moves_made_; }

    /// Of a match that is over. The store gives it its date.
    protocol::Result result() const;

    /// How often play has passed on to the next turn or round.
    int turns_opened() const { return turns_opened_; }

    /// How often a pause has begun, or the open turns have begun their time anew.
    int interruptions() const { return interruptions_; }

    /// Of a match that has made one.
    const protocol::LoggedMove& latest_move() const { return latest_move_; }

    /// The latest moves other than throws, for a newcomer's log.
    std::span<const protocol::LoggedMove> recent_moves() const { return recent_moves_; }

    std::optional<rules::Seat> seat_of(PlayerId player) const;
    PlayerId player_at(rules::Seat seat) const { return setup_.players[seat].id; }
    const Seat& seat(rules::Seat seat) const { return seats_[seat]; }
    Seat& seat(rules::Seat seat) { return seats_[seat]; }

    /// Whether they have a seat, and have not left.
    bool plays(PlayerId player) const;
    bool has_move(PlayerId player) const;
    bool is_nudged(rules::Seat seat) const { return seats_[seat].nudged_in == turns_opened_; }
    bool may_have_hints(rules::Seat seat) const { return setup_.rules.hints || setup_.players[seat].handicap.hints; }

    /// The bot that makes this seat's moves, be it the player or a stand-in.
    std::optional<protocol::BotLevel> playing_bot(rules::Seat seat) const;

    /// The seats of the people who have a move to make, without those for whom a bot stands in.
    std::vector<rules::Seat> seats_to_move() const;

    /// Only what a player did themselves can be taken back.
    bool is_entry_final(rules::Seat seat) const { return trays_[seat].is_entry_final; }
    int corrections(rules::Seat seat) const { return trays_[seat].corrections; }
    rules::Held shown_holds(const rules::Turn& turn) const {
        return turn.throws == 0 ? rules::Held{} : trays_[turn.seat].shown_holds;
    }

    /// What the match does next by itself, and when.
    std::optional<Task> next(const Surroundings& around) const;

    /// When a slow game next needs its room in memory.
    std::optional<Uptime> alarm() const;
    MatchNotes notes(const Surroundings& around) const;

    /// For a latecomer. The move that deals them in has to follow at once.
    rules::Seat add_seat(const protocol::Participant& player, std::optional<protocol::BotLevel> stand_in);

    void apply(const protocol::LoggedMove& move, Uptime now);
    void show_holds(rules::Seat seat, rules::Held held, Uptime now);

    /// False if the seat has had a hint at this step already.
    bool count_hint(rules::Seat seat);

    /// After every change: runs the clock while someone is there to play, or in a slow game until that is paused.
    void follow(const Surroundings& around, Uptime now);

    /// The first `moves` moves have been shown, so the time to take the last of them back begins.
    void note_shown(int moves, Uptime now);

    /// For the first viewer, who has yet to see what lies on the table.
    void begin_bots_pause(Uptime now) { changed_at_ = now; }

    /// For when play goes on after the store has failed for `length`.
    void make_up_for_fault(Duration length, Uptime now);

    /// For a match that comes out of a backup or a deletion, whose deadline means nothing any more.
    void forget_deadline(Uptime now);
    void change_seed(const protocol::Seed& seed);

    void begin_pause(PlayerId by);

    /// The open turns begin their time anew, since nobody knew when the pause would end.
    void end_pause(Uptime now);

private:
    friend class TaskRunner;

    /// What lies before a seat. It is not stored.
    struct Tray {
        rules::Held shown_holds;  ///< They stay after an entry, so that a takeback shows them again.
        bool is_entry_final = false;
        Uptime changed_at{};
        std::optional<Step> hinted_at{};
        int corrections = 0;
    };

    bool plays_in_person(rules::Seat seat) const { return !game_.player(seat).left && !playing_bot(seat); }

    /// Whether the clock and the bots go on with nobody there: in a slow game, while a person is left to come back.
    bool runs_unattended() const;

    std::optional<Task> next_bot_move(const Surroundings& around) const;
    Uptime pause_since(rules::Seat seat) const { return std::max(changed_at_, trays_[seat].changed_at); }
    Duration pause_before_move(const rules::Turn& turn, bool is_hurried) const;
    void move_clock(const rules::Event& event, const rules::Turn& before, Uptime now);

    protocol::GameSetup setup_;
    std::vector<protocol::Bytes32> commitments_;  ///< To each seed, in their order.
    rules::Game game_;
    std::optional<protocol::WritableValues> values_;  ///< If anyone has own dice.
    protocol::Scorekeeper scorekeeper_;
    std::map<PlayerId, rules::Seat> seat_of_;
    std::vector<Seat> seats_;
    std::vector<Tray> trays_;
    TurnClock clock_;
    std::optional<Pause> pause_;
    protocol::LoggedMove latest_move_;
    int moves_made_ = 0;
    int turns_opened_ = 0;
    int interruptions_ = 0;
    std::vector<protocol::LoggedMove> recent_moves_;

    Uptime changed_at_;  ///< Of all turns at once.
    Uptime bots_rest_until_{};
    Uptime solver_rests_until_{};
    std::optional<Uptime> deadline_met_;  ///< The latest for which the timer rang in time.
    Uptime last_entry_shown_at_;          ///< `never` while the move `last_entry_` has not been shown.
    int last_entry_ = 0;
};

inline bool uses_solver(std::optional<protocol::BotLevel> level) {
    return level >= protocol::BotLevel::expert;
}

}  // namespace pasch::rooms
