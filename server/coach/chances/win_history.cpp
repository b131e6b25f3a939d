#include "coach/chances/win_history.hpp"

#include <algorithm>

#include "coach/chances/race.hpp"
#include "protocol/rules/overloaded.hpp"

namespace pasch::coach {
namespace {

/// The number of chances to note grows with the square of a game's seats. Past this, none are noted.
constexpr std::int64_t most_chances = 250'000;

}  // namespace

WinHistory::WinHistory(const rules::Game& start, const SheetTables& tables) : tables_(tables) {
    const std::int64_t entries = std::int64_t{start.seats()} * turns_left(position_of(start, 0).columns);
    if (entries * start.seats() <= most_chances) chances_.push_back(Race(start, tables).win_chances());
}

void WinHistory::follow(const rules::Game& game, const rules::Event& event, rules::Step step) {
    if (std::holds_alternative<rules::Thrown>(event.what)) return;
    if (std::holds_alternative<rules::TakenBack>(event.what)) {
        const auto after = std::ranges::find(entries_.rbegin(), entries_.rend(), event.seat, &Entry::seat).base();
        if (!chances_.empty()) chances_.erase(chances_.begin() + (after - entries_.begin()));
        entries_.erase(after - 1);
        return;
    }
    const bool is_entry = std::holds_alternative<rules::Scored>(event.what);
    if (is_entry) entries_.push_back({step, event.seat});
    if (is_one_of<rules::Left, rules::Ended, rules::Corrected, rules::DealtIn>(event.what) && !entries_.empty())
        entries_.back().precedes_upset = true;
    if (chances_.empty() || (entries_.empty() && game.is_over())) return;

    // A gift, a correction, a latecomer, a leaver or the end belongs to the entry before it.
    if (is_entry) chances_.emplace_back();
    chances_.back() = Race(game, tables_).win_chances();
}

std::vector<double> WinHistory::chances_of(rules::Seat seat) const {
    std::vector<double> chances;
    chances.reserve(chances_.size());
    for (const std::vector<double>& by_seat : chances_)
        chances.push_back(seat < std::ssize(by_seat) ? by_seat[seat] : 0);
    return chances;
}

std::optional<int> WinHistory::turning_point_for(rules::Seat seat) const {
    std::optional<int> steepest;
    double largest_rise = 0;
    const std::vector<double> chances = chances_of(seat);
    for (int index = 1; index < std::ssize(chances); ++index) {
        const double rise = chances[index] - chances[index - 1];
        if (rise <= largest_rise || entries_[index - 1].precedes_upset) continue;
        largest_rise = rise;
        steepest = index;
    }
    return steepest;
}

}  // namespace pasch::coach
