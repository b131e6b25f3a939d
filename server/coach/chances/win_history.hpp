#pragma once

#include <optional>
#include <vector>

#include "coach/solver/sheet_tables.hpp"
#include "protocol/rules/game.hpp"

namespace pasch::coach {

/// Follows a game, and notes everyone's chance to win at the start and after each entry that stays.
class WinHistory {
public:
    struct Entry {
        rules::Step step = 0;
        rules::Seat seat = 0;
        /// Before the next entry, one was corrected, a player left or was dealt in, or the game was ended.
        bool precedes_upset = false;
    };

    /// The tables have to have their details.
    WinHistory(const rules::Game& start, const SheetTables& tables);

    /// `game` is as the event, which answered `step`, has left it.
    void follow(const rules::Game& game, const rules::Event& event, rules::Step step);

    const std::vector<Entry>& entries() const { return entries_; }

    /// One more than there are entries, or none in a game that is too large.
    std::vector<double> chances_of(rules::Seat seat) const;

    /// The index at which play raised that seat's chance most. Nothing if it never did.
    std::optional<int> turning_point_for(rules::Seat seat) const;

private:
    SheetTables tables_;
    std::vector<Entry> entries_;
    std::vector<std::vector<double>> chances_;  ///< Each by seat.
};

}  // namespace pasch::coach
