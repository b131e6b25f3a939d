#pragma once

#include <optional>
#include <vector>

#include "coach/advice/advice.hpp"
#include "coach/solver/sheet_tables.hpp"
#include "protocol/wire/basics.hpp"

namespace pasch::coach {

/// A hold or an entry that was worse for the points than the best.
struct Mistake {
    rules::Step step = 0;
    protocol::Actor by{};
    Position position{};
    RatedMove played{};
    RatedMove best{};

    double cost() const { return best.expected - played.expected; }
};

/// A mistake of the last turn that was the best way to win.
struct Gamble : Mistake {
    double win_chance = 0;
    double safe_win_chance = 0;  ///< That of `best`.
};

/// Where one player's score came from: start + luck + written + gifts − mistakes − unplayed = total.
struct Ledger {
    double start = 0;
    double luck = 0;
    double gifts = 0;
    std::vector<Mistake> mistakes{};  ///< In the order of play.
    double unplayed = 0;              ///< What the open fields of a leaver, or of a game ended early, were worth.
    int total = 0;
    std::vector<double> expected{};  ///< The expected total at the start, and after each of the player's entries.
    std::vector<Gamble> gambles{};   ///< Their cost is part of `luck`.
    int decisions = 0;
    int own_decisions = 0;            ///< Made by the person, and by no bot or clock.
    std::optional<double> written{};  ///< For a seat with own dice, whose luck and decisions nobody has seen.

    double cost_of_mistakes() const;

    /// Whoever left some decisions to the clock has had fewer chances to err, so this is scaled up to all of them.
    double cost_of_own_mistakes() const;
};

/// Follows a game event by event, and books each change of a player's expected total to its cause.
class Review {
public:
    /// The tables have to have their details.
    Review(rules::Game game, const SheetTables& tables);

    /// The event has to be a legal one.
    void follow(const rules::Event& event, protocol::Actor by = protocol::Actor::player);

    const rules::Game& game() const { return game_; }

    Ledger ledger_of(rules::Seat seat) const;
    bool is_exact() const { return is_exact_; }

private:
    /// For the seats that have none yet.
    void open_ledgers();
    void judge_decision(const rules::Event& event, protocol::Actor by);
    std::optional<Gamble> as_gamble(rules::Seat seat, const Mistake& mistake) const;
    void withdraw_entry(rules::Seat seat);

    /// Brings the seat's expected total up to date, and returns how much it has risen.
    double reassess(rules::Seat seat);

    rules::Game game_;
    SheetTables tables_;
    Evaluator evaluator_;
    std::vector<Ledger> ledgers_;
    std::vector<double> expected_;
    std::vector<Advice> advice_;  ///< For each seat that has thrown.
    bool is_exact_ = true;
};

}  // namespace pasch::coach
