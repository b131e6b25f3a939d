#include "rooms/lobby/evening.hpp"

#include <algorithm>
#include <ranges>

#include "rooms/club/club.hpp"
#include "rooms/match/match.hpp"

namespace pasch::rooms {
namespace {

constexpr std::chrono::hours gap_between_evenings{6};

protocol::EveningView with_one_entry_each(const protocol::EveningView& tally, const Club& club) {
    protocol::EveningView folded{tally.games};
    std::map<std::string_view, PlayerId> latest_bots;
    for (const auto& [id, player] : tally.players | std::views::reverse) {
        const Person* const person = club.find(id);
        const PlayerId key =
            person == nullptr ? latest_bots.try_emplace(player.name, id).first->second : person->entry();
        protocol::EveningPlayer& entry = folded.players[key];
        entry.name = person == nullptr ? player.name : club.find(key)->name.text();
        entry.wins += player.wins;
        entry.points += player.points;
    }
    return folded;
}

}  // namespace

void Evening::lapse(Time date) {
    if (date >= last_ended_at + gap_between_evenings) tally = {};
}

void Evening::note_end(Time started_at, Time date) {
    if (date >= started_at + gap_between_evenings) tally = {};
    last_ended_at = date;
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

protocol::EveningView ranked(const protocol::EveningView& tally, const Club& club) {
    protocol::EveningView shown = with_one_entry_each(tally, club);
    std::vector<std::pair<int, int>> best_first;
    best_first.reserve(shown.players.size());
    for (const auto& [id, player] : shown.players)
        best_first.emplace_back(-player.wins, -player.points);
    std::ranges::sort(best_first);
    for (auto& [id, player] : shown.players) {
        const auto first_equal = std::ranges::lower_bound(best_first, std::pair(-player.wins, -player.points));
        player.place = static_cast<int>(first_equal - best_first.begin()) + 1;
    }
    return shown;
}

}  // namespace pasch::rooms
