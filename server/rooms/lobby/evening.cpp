#include "rooms/lobby/evening.hpp"

#include <algorithm>

#include "rooms/match/match.hpp"

namespace pasch::rooms {

void Evening::lapse(Time date) {
    if (date >= last_ended_at + std::chrono::hours(6)) tally = {};
}

protocol::EveningView Evening::with(const Match& match) const {
    const rules::Game& game = match.game();
    if (!game.is_over() || game.ended_early() || match.setup().is_solo()) return tally;

    protocol::EveningView sum = tally;
    ++sum.games;
    const std::vector<std::optional<int>> places = game.places();
    for (rules::Seat seat = 0; seat < game.seats(); ++seat) {
        const protocol::Participant& player = match.setup().players[seat];
        protocol::EveningPlayer& entry = sum.players[player.id];
        entry.name = player.name;
        entry.wins += places[seat] == 1 ? 1 : 0;
        entry.points += game.total(seat);
    }
    return sum;
}

protocol::EveningView with_places(protocol::EveningView tally) {
    std::vector<std::pair<int, int>> best_first;
    best_first.reserve(tally.players.size());
    for (const auto& [id, player] : tally.players)
        best_first.emplace_back(-player.wins, -player.points);
    std::ranges::sort(best_first);
    for (auto& [id, player] : tally.players) {
        const auto first_equal = std::ranges::lower_bound(best_first, std::pair(-player.wins, -player.points));
        player.place = static_cast<int>(first_equal - best_first.begin()) + 1;
    }
    return tally;
}

}  // namespace pasch::rooms
