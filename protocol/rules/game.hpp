#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "protocol/rules/events.hpp"
#include "protocol/rules/house_rules.hpp"
#include "protocol/rules/sheet.hpp"

namespace pasch::rules {

struct Player {
    Sheet sheet{};
    int bonus_throws = 0;
    bool left = false;

    bool operator==(const Player&) const = default;
};

struct Turn {
    Seat seat = 0;
    Dice dice{};     ///< Meaningless before the first throw.
    Held held{};     ///< What was held for the latest throw.
    int throws = 0;  ///< Bonus throws included.
    int takebacks = 0;
    bool awaits_gift = false;

    int throws_left() const { return throws < regular_throws ? regular_throws - throws : 0; }
    bool operator==(const Turn&) const = default;
};

/// The latest entry, remembered until the next throw.
struct LastEntry {
    Turn turn{};  ///< As it was just before the entry.
    Field field{};
    int column = 0;
    Gift gift{};

    bool operator==(const LastEntry&) const = default;
};

/// A game as a value. `decide` turns a move into an event, and `apply` is the only way to change a game.
class Game {
public:
    Game(const HouseRules& rules, int seats, Seat starter);

    const HouseRules& rules() const { return rules_; }
    int seats() const { return static_cast<int>(players_.size()); }
    const Player& player(Seat seat) const { return players_[seat]; }
    int total(Seat seat) const { return rules::total(rules_.scoring, player(seat).sheet); }

    bool is_over() const { return over_; }
    bool ended_early() const { return ended_early_; }

    /// Meaningless once the game is over.
    const Turn& turn() const { return turn_; }
    const Player& mover() const { return player(turn_.seat); }
    const std::optional<LastEntry>& last_entry() const { return last_entry_; }

    /// Everyone still playing but `seat`, starting with the next in order.
    std::vector<Seat> opponents_of(Seat seat) const;

    /// Each seat's place by its total, from 1. Equal totals share a place, and whoever has left has none.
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

    void give_and_pass_turn(const Gift& gift);
    void pass_turn();
    void finish();

    HouseRules rules_;
    std::vector<Player> players_;
    Turn turn_;
    std::optional<LastEntry> last_entry_;
    bool over_ = false;
    bool ended_early_ = false;
};

/// What holds for every game that only legal moves have changed. Names the first thing that does not, if any.
std::optional<std::string_view> broken_invariant(const Game& game);

}  // namespace pasch::rules
