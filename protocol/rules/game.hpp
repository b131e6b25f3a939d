#pragma once

#include <optional>
#include <span>
#include <vector>

#include "protocol/rules/events.hpp"
#include "protocol/rules/house_rules.hpp"
#include "protocol/rules/sheet.hpp"

namespace pasch::rules {

/// What it takes to correct an entry that was made with own dice.
struct WrittenEntry {
    Field field{};
    int column = 0;
    Entry entry{};
    int bonus_throws = 0;
    FieldSet open_before{};  ///< In its column.
    bool is_late = false;
    Gift gift{};  ///< Once it has arrived.

    bool operator==(const WrittenEntry&) const = default;
};

struct Player {
    Sheet sheet{};
    int bonus_throws = 0;
    bool left = false;
    int starting_points = 0;
    bool has_own_dice = false;
    std::vector<WrittenEntry> written{};  ///< In their order.
    bool is_catching_up = false;          ///< A latecomer who has missed turns to play, which give and get no gifts.

    /// Null unless that cell was written.
    const WrittenEntry* written_in(Field field, int column) const;
    bool operator==(const Player&) const = default;
};

/// A turn that awaits the round is finished, and stays open only to be taken back.
BOOST_DEFINE_FIXED_ENUM_CLASS(Awaits, std::uint8_t, move, gift, round)

struct Turn {
    Seat seat = 0;
    Step step = 0;   ///< What its next move answers.
    Dice dice{};     ///< Meaningless before the first throw.
    Held held{};     ///< What was held for the latest throw.
    int throws = 0;  ///< Bonus throws included.
    int takebacks = 0;
    Awaits awaits = Awaits::move;
    bool is_late = false;  ///< Nobody waits for it.

    int throws_left() const { return throws < regular_throws ? regular_throws - throws : 0; }
    bool has_move() const { return awaits != Awaits::round; }

    bool operator==(const Turn&) const = default;
};

/// An entry that is not final yet.
struct FreshEntry {
    Turn turn{};  ///< As it was just before the entry.
    Field field{};
    int column = 0;
    Entry entry{};
    Gift gift{};  ///< Given, or in a game that is played together only picked.
    bool is_written = false;

    bool operator==(const FreshEntry&) const = default;
};

/// A game as a value. `decide` turns a move into an event, and `apply` is the only way to change a game.
///
/// A game has open turns, and when those are finished, their gifts arrive and the next ones open. In turn, one turn is
/// open and that happens at once. Together, everyone's is, and it takes a `RoundClosed`.
///
/// Among seats with their own dice, the open turn is only a suggestion: another of them may write in its place.
///
/// A latecomer has a late turn beside those, again and again until they are level with the others. Once nobody else
/// has a turn to play, theirs becomes the open one.
class Game {
public:
    /// `seatings` is by seat, and may be shorter than the table.
    Game(const HouseRules& rules, int seats, Seat starter, Step first_step = 0, std::span<const Seating> seatings = {});

    const HouseRules& rules() const { return rules_; }
    bool is_together() const { return rules_.turn_order == TurnOrder::together; }
    int seats() const { return static_cast<int>(players_.size()); }
    const Player& player(Seat seat) const { return players_[seat]; }
    int total(Seat seat) const { return player(seat).starting_points + rules::total(rules_, player(seat).sheet); }

    bool is_over() const { return turns_.empty(); }
    bool ended_early() const { return ended_early_; }

    /// The open ones, in seat order.
    std::span<const Turn> turns() const { return all_turns().first(turns_.size() - late_turns_); }

    /// Those, and then the late ones.
    std::span<const Turn> all_turns() const { return turns_; }
    bool has_late_turn(Seat seat) const;

    /// In the first third of a game with opponents.
    bool takes_latecomers() const;
    bool has_latecomer() const { return has_latecomer_; }

    /// Null if that seat has neither an open turn nor a late one.
    const Turn* turn_of(Seat seat) const;

    /// The first open turn that has a move to make. Null if the game is over, or only waits for its round to close.
    const Turn* first_to_move() const;

    /// Whether the seat may write an entry now, be it out of turn.
    bool may_write(Seat seat) const;
    bool has_own_dice() const { return has_own_dice_; }

    /// In turn an entry is fresh until the next throw, and together until its round closes. Null without one.
    const FreshEntry* fresh_entry_of(Seat seat) const;
    std::span<const FreshEntry> fresh_entries() const { return fresh_entries_; }

    /// Whether that cell holds the seat's entry of a round that is played together, and has yet to close.
    bool awaits_round(Seat seat, Field field, int column) const;

    /// The step that a move of this seat answers: that of its own turn, or else in turn that of the open one.
    Step step_for(Seat seat) const;
    Step step_of(const Event& event) const;

    /// The highest step so far. Once the game is over, only a correction can answer it.
    Step latest_step() const { return latest_step_; }

    /// Everyone still playing but `seat`, starting with the next in order.
    std::vector<Seat> opponents_of(Seat seat) const;

    /// Those of them who get gifts.
    std::vector<Seat> gift_takers_for(Seat seat) const;

    /// Likewise, but together also those who left in this round, so that nobody's leaving spoils a pick.
    std::vector<Seat> recipients_for(Seat seat) const;

    /// Each seat's place by its total, from 1. Equal totals share a place, and whoever has left has none. Entries of
    /// a round that is played together count once it has closed.
    std::vector<std::optional<int>> places() const;

    /// Whether any field of any sheet is filled.
    bool has_entry() const;

    /// Everyone in first place; nobody until the game is over, or if it has no entry.
    std::vector<Seat> winners() const;

    /// Whether `apply` is safe for an event from outside, such as storage. It does not judge legality.
    bool can_apply(const Event& event) const;
    void apply(const Event& event);

    bool operator==(const Game&) const = default;

private:
    void on(Seat seat, const Thrown& thrown);
    void on(Seat seat, const Scored& scored);
    void on(Seat seat, const Gifted& gifted);
    void on(Seat seat, const TakenBack& taken_back);
    void on(Seat seat, const Left& left);
    void on(Seat seat, const Ended& ended);
    void on(Seat seat, const RoundClosed& closed);
    void on(Seat seat, const Corrected& corrected);
    void on(Seat seat, const DealtIn& dealt_in);

    void add_player(const Seating& seating);
    Turn& open_turn(Seat seat);
    void drop_turn_of(Seat seat);
    void go_on_catching_up(Seat seat);
    void finish_turn(Seat seat, const Gift& gift);
    void hand_out(Seat giver, const Gift& gift);
    Seat next_to_move(Seat first) const;
    void open_turns_from(Seat first);
    void finish();

    /// The most turns that anyone who is not catching up has left; together, after this round.
    int turns_to_come() const;
    void forget_entry_of(Seat seat);

    HouseRules rules_;
    std::vector<Player> players_;
    std::vector<Turn> turns_;
    std::size_t late_turns_ = 0;  ///< So many at the end of `turns_`.
    std::vector<FreshEntry> fresh_entries_;
    std::vector<int> totals_before_round_;  ///< Only together.
    Step latest_step_;
    bool ended_early_ = false;
    bool has_own_dice_ = false;  ///< Any seat has.
    bool has_latecomer_ = false;
    std::vector<Seat> left_in_round_;  ///< Only together.
};

}  // namespace pasch::rules
