#include "storage/standings_reader.hpp"

#include <algorithm>

#include "storage/people.hpp"
#include "storage/room_rows.hpp"
#include "storage/snapshot_json.hpp"

namespace pasch::storage {
namespace {

using rooms::RoomKey;

constexpr int most_rule_sets = 50;
constexpr int most_scores = 20;
constexpr int most_duels = 12;

std::vector<int> read_seasons(Database& database, RoomKey room) {
    std::vector<int> seasons;
    constexpr const char* select =
        "SELECT DISTINCT season FROM standings WHERE room = ? AND season > 0 ORDER BY 1 DESC";
    for (Query row = database.query(select, room); row.next_row();)
        seasons.push_back(row.integer(0, any_count));
    return seasons;
}

std::vector<double> read_scores(Database& database, RoomKey room, const std::string& person, int season, int rule_set) {
    constexpr const char* select = R"(
        SELECT mean_column FROM scores WHERE room = ? AND person = ? AND season = ? AND rule_set = ?
        ORDER BY game DESC LIMIT ?)";
    std::vector<double> scores;
    for (Query row = database.query(select, room, person, season, rule_set, most_scores); row.next_row();)
        scores.push_back(row.number(0));
    std::ranges::reverse(scores);
    return scores;
}

/// Against the most frequent opponents.
std::vector<protocol::Duel> read_duels(Database& database, RoomKey room, const std::string& person, int season) {
    constexpr const char* select = R"(
        SELECT name, bot, ahead, behind, level
        FROM duels d JOIN standings s ON s.room = d.room AND s.person = d.other AND s.season = d.season
        WHERE d.room = ? AND d.person = ? AND d.season = ? ORDER BY ahead + behind + level DESC, other LIMIT ?)";
    std::vector<protocol::Duel> duels;
    for (Query row = database.query(select, room, person, season, most_duels); row.next_row();)
        duels.push_back({row.text(0), read_bot(row, 1), row.integer(2), row.integer(3), row.integer(4)});
    return duels;
}

constexpr const char* select_standings = R"(
    SELECT s.person, name, bot, gain, games, wins, doubles, throws_given, throws_received,
        coalesce(columns, 0), coalesce(points, 0), coalesce(best_column, 0)
    FROM standings s
    LEFT JOIN score_sums c ON c.room = s.room AND c.person = s.person AND c.season = s.season AND rule_set = ?
    WHERE s.room = ? AND s.season = ? ORDER BY gain DESC, s.person LIMIT ? OFFSET ?)";

protocol::Standing read_standing(const Query& row) {
    const protocol::Tally tally{
        .games = row.integer(4),
        .wins = row.integer(5),
        .columns = row.integer(9),
        .points = row.integer(10),
        .best_column = row.integer(11),
        .doubles = row.integer(6),
        .throws_given = row.integer(7),
        .throws_received = row.integer(8),
    };
    return {row.text(1), read_bot(row, 2), protocol::first_rating + row.number(3), tally};
}

}  // namespace

std::vector<protocol::RuleSet> latest_rule_sets(Database& database, RoomKey room, int season) {
    constexpr const char* select =
        "SELECT id, rules FROM rule_sets WHERE room = ? AND season = ? ORDER BY last_game DESC LIMIT ?";
    std::vector<protocol::RuleSet> rule_sets;
    for (Query row = database.query(select, room, season, most_rule_sets); row.next_row();)
        rule_sets.push_back({row.integer(0, any_count), decode_rules(row.text(1))});
    return rule_sets;
}

rooms::Stored<protocol::Standings> read_standings(Database& database, const rooms::RoomCode& code,
                                                  const protocol::StandingsQuery& query) {
    const std::optional<RoomKey> room = key_of(database, code);
    if (!room) return std::unexpected(rooms::StoreFault::not_found);

    protocol::Standings page{{}, query.season, read_seasons(database, *room)};
    page.rule_sets = latest_rule_sets(database, *room, query.season);
    if (page.rule_sets.empty()) return page;
    const int rule_set = query.rule_set.value_or(page.rule_sets.front().id);
    page.rule_set = rule_set;

    Query row = database.query(select_standings, rule_set, *room, query.season, players_per_page + 1, query.from - 1);
    while (row.next_row()) {
        if (page.items.size() == players_per_page) {
            page.next = query.from + players_per_page;
            break;
        }
        protocol::Standing& standing = page.items.emplace_back(read_standing(row));
        standing.scores = read_scores(database, *room, row.text(0), query.season, rule_set);
        standing.duels = read_duels(database, *room, row.text(0), query.season);
    }
    return page;
}

}  // namespace pasch::storage
