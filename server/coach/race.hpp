#pragma once

#include "coach/advice.hpp"
#include "coach/forecast.hpp"

namespace pasch::coach {

/// Who is likely to win a game as it stands, if all play for points as well as the solver. docs/coach.md has the
/// method. It borrows the game and the table, which has to have its details.
class Race {
public:
    Race(const rules::Game& game, const ValueTable& table);

    /// By seat. The dice of the open turns are not looked at.
    std::vector<double> win_chances() const;

    bool has_rivals() const { return players_ > 1; }

    /// The moves of `by_points`, the seat's advice, with the chance to win as `expected`, the best first. Where that
    /// chance is the same, points decide. There have to be rivals.
    Advice advise_for_win(rules::Seat seat, Advice by_points) const;

private:
    /// Of what is still to come, less what the doubles among it will give away.
    Forecast forecast_of(std::span<const ColumnState> columns, int bonus_throws) const;
    Forecast last_turn_of(std::span<const ColumnState> columns, int bonus_throws) const;
    void allow_for_gifts(Forecast& forecast, std::span<const ColumnState> columns) const;
    Forecast total_of(rules::Seat seat) const;

    /// What a double gives each of the others on average, in points.
    double gift_by(rules::Seat seat) const;

    const rules::Game& game_;
    const ValueTable& table_;
    Outlook outlook_;
    int players_ = 0;                ///< Who have not left.
    std::vector<double> gift_worths_;  ///< By seat: what they would gain from a gift now, times its chance to go to them.
    double sum_of_gift_worths_ = 0;
    std::array<double, rules::field_count> double_chances_{};  ///< At one first throw.
};

}  // namespace pasch::coach
