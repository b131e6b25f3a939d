#include "storage/history/standings_page.hpp"

#include <algorithm>
#include <cmath>

#include "protocol/wire/text.hpp"
#include "storage/history/league_rows.hpp"
#include "storage/history/placing_rows.hpp"

namespace pasch::storage {
namespace {

using protocol::Opponent;
using rooms::RoomKey;

constexpr int players_per_page = 50;
constexpr std::size_t most_opponents = 12;

/// Today's for a person, and for a bot that of its latest game.
std::string name_of_entrant(Database& database, RoomKey room, int season, const protocol::Entrant& entrant) {
    constexpr const char* select = R"(
        SELECT name FROM people WHERE room = ?1 AND id = ?3
        UNION ALL SELECT name FROM league_entries WHERE room = ?1 AND season = ?2 AND person = ?3 AND bot = ?4)";
    Query row = database.query(select, room, season, entrant.person, bot_code(entrant.bot));
    if (!row.next_row()) throw Damage("an opponent has no entry in the league");
    return row.text(0);
}

std::vector<Opponent> most_frequent_opponents(Database& database, RoomKey room, int season,
                                              const protocol::LeagueEntry& entry) {
    std::vector<Opponent> opponents;
    opponents.reserve(entry.duels.size());
    for (const auto& [entrant, duel] : entry.duels)
        opponents.push_back({{.id = entrant.person, .bot = entrant.bot}, duel});
    std::ranges::sort(opponents, {}, [](const Opponent& each) { return std::tuple(-each.games(), each.id, each.bot); });
    opponents.resize(std::min(opponents.size(), most_opponents));

    for (Opponent& opponent : opponents)
        opponent.name = name_of_entrant(database, room, season, {opponent.id, opponent.bot});
    std::ranges::sort(opponents, {}, [](const Opponent& each) {
        return std::tuple(-each.games(), each.bot, protocol::name_key(each.name), each.id);
    });
    return opponents;
}

/// Without its place and its duels.
protocol::Standing standing_of(const protocol::Entrant& entrant, const protocol::LeagueEntry& entry, int rule_set) {
    protocol::Standing standing{{entrant.person, entry.name, entrant.bot}, entry.tally};
    standing.rating = entry.rating;
    standing.games = entry.games;
    standing.wins = entry.wins;
    if (!entry.scores.contains(rule_set)) return standing;
    const protocol::Scores& scores = entry.scores.at(rule_set);
    standing.average_column = scores.all.mean();
    standing.best_column = scores.best_column;
    for (const protocol::ColumnSum& game : scores.latest)
        standing.scores.push_back(game.mean().value_or(0));
    return standing;
}

/// Ratings are shown as whole numbers, so those that round alike share a place.
std::int64_t place_of(Database& database, RoomKey room, int season, double rating) {
    constexpr const char* select =
        "SELECT 1 + count(*) FROM league_entries WHERE room = ? AND season = ? AND rating >= ?";
    return database.integer(select, room, season, std::round(rating) + 0.5).value_or(1);
}

}  // namespace

rooms::Stored<protocol::Standings> read_standings(Database& database, const rooms::RoomCode& code,
                                                  const protocol::StandingsQuery& query) {
    // While this row is open, all else is read from the same snapshot.
    Query found = database.query("SELECT id FROM live_rooms WHERE code = ?", code.text());
    if (!found.next_row()) return std::unexpected(rooms::StoreFault::not_found);
    const RoomKey room = found.integer(0);
    const int season = query.season;

    protocol::Standings page{{}, season, read_seasons(database, room)};
    std::erase(page.seasons, protocol::all_time);
    page.rule_sets = read_rule_sets(database, room, season);
    if (!page.rule_sets.empty()) page.rule_set = query.rule_set.value_or(page.rule_sets.front().id);

    constexpr const char* select = R"(
        SELECT person, bot, coalesce(people.name, entry.name), rating, figures
        FROM league_entries AS entry LEFT JOIN people ON people.room = entry.room AND id = person
        WHERE entry.room = ? AND season = ? ORDER BY rating DESC, bot, 3 COLLATE NOCASE, person LIMIT ? OFFSET ?)";
    for (Query row = database.query(select, room, season, players_per_page + 1, query.from - 1); row.next_row();) {
        if (page.players.size() == players_per_page) {
            page.next = query.from + players_per_page;
            break;
        }
        const auto [entrant, entry] = read_entry(row);
        protocol::Standing standing = standing_of(entrant, entry, page.rule_set.value_or(0));
        standing.place = query.from + std::ssize(page.players);
        if (page.players.empty()) {
            standing.place = place_of(database, room, season, entry.rating);
        } else if (std::round(entry.rating) == std::round(page.players.back().rating)) {
            standing.place = page.players.back().place;
        }
        standing.duels = most_frequent_opponents(database, room, season, entry);
        page.players.push_back(std::move(standing));
    }
    return page;
}

}  // namespace pasch::storage
