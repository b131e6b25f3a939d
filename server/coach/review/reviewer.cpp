#include "coach/review/reviewer.hpp"

#include <algorithm>
#include <limits>

#include "coach/advice/best_play.hpp"

namespace pasch::coach {
namespace {

constexpr std::size_t lessons_per_player = 5;

/// Nobody, if there is no rival to be better than.
std::vector<rules::Seat> best_players_among(std::span<const PlayerReport> players) {
    constexpr double rounding_error = 0.005;
    if (std::ranges::count_if(players, &PlayerReport::is_unaided) < 2) return {};
    double least = std::numeric_limits<double>::infinity();
    for (const PlayerReport& player : players) {
        if (player.is_unaided) least = std::min(least, player.ledger.cost_of_own_mistakes());
    }
    std::vector<rules::Seat> best;
    for (const PlayerReport& player : players) {
        if (player.is_unaided && player.ledger.cost_of_own_mistakes() <= least + rounding_error)
            best.push_back(player.seat);
    }
    return best;
}

}  // namespace

Reviewer::Reviewer(protocol::Record record, SheetTables tables)
    : record_(std::move(record)),
      tables_(std::move(tables)),
      review_(record_.setup.new_game(), tables_),
      win_history_(review_.game(), tables_) {}

bool Reviewer::advance() {
    if (moves_followed_ < record_.moves.size()) {
        follow(record_.moves[moves_followed_++]);
        return false;
    }
    add_player(static_cast<rules::Seat>(report_.players.size()));
    if (report_.players.size() < setup().players.size()) return false;
    sum_up();
    return true;
}

double Reviewer::progress() const {
    const auto steps = static_cast<double>(record_.moves.size() + setup().players.size());
    return static_cast<double>(moves_followed_ + report_.players.size()) / steps;
}

void Reviewer::follow(const protocol::LoggedMove& move) {
    review_.follow(move.event, move.by);
    win_history_.follow(review_.game(), move.event, move.step);
}

void Reviewer::add_player(rules::Seat seat) {
    const Ledger ledger = review_.ledger_of(seat);
    const bool has_finished = turns_left(position_of(review_.game(), seat).columns) == 0;
    const bool took_hints = record_.hints.contains(setup().players[seat].id);
    const bool is_unaided =
        has_finished && !took_hints && !ledger.written && 2 * ledger.own_decisions > ledger.decisions;
    report_.players.push_back({seat, ledger, is_unaided, lessons_from(ledger.mistakes), win_history_.chances_of(seat)});
}

std::vector<Lesson> Reviewer::lessons_from(std::vector<Mistake> mistakes) const {
    std::ranges::sort(mistakes, {}, [](const Mistake& mistake) { return std::pair(-mistake.cost(), mistake.step); });
    mistakes.resize(std::min(mistakes.size(), lessons_per_player));

    const rules::ColumnOrder order = setup().rules.column_order;
    std::vector<Lesson> lessons;
    for (const Mistake& mistake : mistakes) {
        Lesson lesson{mistake, explain(mistake.position, tables_, order, mistake.best, mistake.played)};
        if (mistake.by == protocol::Actor::player)
            lesson.moves = advise(mistake.position, best_play(tables_, order)).moves;
        lessons.push_back(std::move(lesson));
    }
    return lessons;
}

void Reviewer::sum_up() {
    report_.is_exact = review_.is_exact();
    report_.entries = win_history_.entries();
    if (setup().is_solo()) return;
    report_.best_play = best_players_among(report_.players);
    const std::vector<rules::Seat> winners = review_.game().winners();
    if (winners.size() == 1) report_.turning_point = win_history_.turning_point_for(winners.front());
}

}  // namespace pasch::coach
