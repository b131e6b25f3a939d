#include "storage/history/league_rows.hpp"

#include <algorithm>
#include <ctime>

#include <spdlog/spdlog.h>

#include "storage/history/league_json.hpp"
#include "storage/history/paper_rows.hpp"
#include "storage/history/placing_rows.hpp"
#include "storage/history/rules_decoder.hpp"

namespace pasch::storage {
namespace {

using protocol::League;
using protocol::Result;
using rooms::RoomKey;

League read_league(Database& database, RoomKey room) {
    League league;
    for (const int season : read_seasons(database, room))
        league[season].rule_sets = read_rule_sets(database, room, season);
    constexpr const char* select =
        "SELECT person, bot, name, rating, figures, season FROM league_entries WHERE room = ?";
    for (Query row = database.query(select, room); row.next_row();)
        league[row.integer(5, any_count)].entries.insert(read_entry(row));
    return league;
}

/// Reads only the entries that `protocol::add_result` needs for this result.
League read_league_for(Database& database, RoomKey room, const Result& result, const protocol::Merges& merges) {
    constexpr const char* select = R"(
        SELECT person, bot, name, rating, figures FROM league_entries
        WHERE room = ? AND season = ? AND person = ? AND bot = ?)";
    League league;
    for (const int season : {protocol::all_time, result.season}) {
        league[season].rule_sets = read_rule_sets(database, room, season);
        for (const protocol::Placing& placing : result.placings) {
            const auto [person, bot] = protocol::entrant_of(placing.player, merges);
            Query row = database.query(select, room, season, person, bot_code(bot));
            if (row.next_row()) league[season].entries.insert(read_entry(row));
        }
    }
    return league;
}

void write_league(Database& database, RoomKey room, const League& league) {
    for (const auto& [year, season] : league) {
        database.execute("INSERT OR REPLACE INTO league_seasons VALUES (?, ?, ?)", room, year,
                         encode_rule_sets(season.rule_sets));
        for (const auto& [entrant, entry] : season.entries) {
            database.execute("INSERT OR REPLACE INTO league_entries VALUES (?, ?, ?, ?, ?, ?, ?)", room, year,
                             entrant.person, bot_code(entrant.bot), entry.name, entry.rating, encode_figures(entry));
        }
    }
}

void append_to_league(Database& database, RoomKey room, Result& result) {
    const protocol::Merges merges = read_merges(database, room);
    League league = read_league_for(database, room, result, merges);
    protocol::add_result(league, result, merges);
    write_league(database, room, league);
    write_rated(database, room, result);
}

std::optional<std::int64_t> changes_to_follow(Database& database, RoomKey room) {
    return database.integer("SELECT changes FROM outdated_leagues WHERE room = ?", room);
}

/// The ratings of a game from paper are stored rounded.
bool is_rated_alike(const Result& one, const Result& other) {
    const auto is_alike = [&](const protocol::Placing& first, const protocol::Placing& second) {
        if (!one.paper || !first.rated || !second.rated) return first.rated == second.rated;
        return encode(*first.rated) == encode(*second.rated);
    };
    return std::ranges::equal(one.placings, other.placings, is_alike);
}

/// Takes what is stored already out of `update.changed`, and notes what has to go.
void compare_with_stored(LeagueUpdate& update, const League& stored) {
    for (const auto& [year, before] : stored) {
        const auto season = update.changed.find(year);
        if (season == update.changed.end()) {
            update.former_seasons.push_back(year);
        } else if (season->second == before) {
            update.changed.erase(season);
        } else {
            auto& entries = season->second.entries;
            for (const auto& [entrant, entry] : before.entries) {
                if (!entries.contains(entrant)) {
                    update.former_entries.emplace_back(year, entrant);
                } else if (entries.at(entrant) == entry) {
                    entries.erase(entrant);
                }
            }
        }
    }
}

}  // namespace

protocol::Merges read_merges(Database& database, RoomKey room) {
    protocol::Merges merges;
    constexpr const char* select = "SELECT id, counts_as FROM people WHERE room = ? AND counts_as IS NOT NULL";
    for (Query row = database.query(select, room); row.next_row();) {
        try {
            merges.emplace(rooms::PlayerId{row.integer(0, any_count)}, rooms::PlayerId{row.integer(1, any_count)});
        } catch (const Damage& damage) {
            spdlog::warn("A damaged merge is left out of the league: {}", damage.what());
        }
    }
    return merges;
}

int season_of(rooms::Time time) {
    const int year{std::chrono::year_month_day(protocol::local_day(time)).year()};
    return std::max(year, protocol::all_time + 1);
}

std::vector<Result> read_results(Database& database, RoomKey room) {
    constexpr const char* select = R"(
        SELECT number, ended_ms, ended_early, iif(json_valid(setup), json_extract(setup, '$.rules'), NULL) AS rules
        FROM games WHERE room = ? AND ended_ms IS NOT NULL ORDER BY ended_ms, number)";
    std::vector<Result> results = PaperGames(database, room).read_all();
    const std::ptrdiff_t from_paper = std::ssize(results);
    RulesDecoder decode;
    for (Query row = database.query(select, room); row.next_row();) {
        try {
            const int game = row.integer(0, any_count);
            const rules::HouseRules& rules = decode(row.text(3));
            results.push_back({{game, row.time(1), row.flag(2), rules.friendly, read_placings(database, room, game)},
                               season_of(row.time(1)),
                               rules});
        } catch (const Damage& damage) {
            spdlog::warn("A damaged result is left out of the league: {}", damage.what());
        }
    }
    std::ranges::inplace_merge(results, results.begin() + from_paper, {},
                               [](const Result& result) { return std::pair(result.ended_at, result.number); });
    return results;
}

void add_to_league(Database& database, RoomKey room, Result result) {
    if (!protocol::is_rated(result)) return;
    constexpr const char* select_later = R"(
        SELECT 1 FROM games INDEXED BY games_by_date
        WHERE room = ?1 AND ended_ms IS NOT NULL AND (ended_ms, number) > (?2, ?3)
        UNION ALL SELECT 1 FROM paper_games INDEXED BY paper_by_date WHERE room = ?1 AND ended_ms >= ?2)";
    if (is_league_outdated(database, room) || database.integer(select_later, room, result.ended_at, result.number)) {
        mark_league_outdated(database, room);
        return;
    }
    try {
        append_to_league(database, room, result);
    } catch (const Damage&) {
        mark_league_outdated(database, room);
    }
}

void mark_league_outdated(Database& database, RoomKey room) {
    database.execute("INSERT INTO outdated_leagues VALUES (?, 1) ON CONFLICT DO UPDATE SET changes = changes + 1",
                     room);
}

bool is_league_outdated(Database& database, RoomKey room) {
    return changes_to_follow(database, room).has_value();
}

LeagueUpdate plan_league_update(Database& database, RoomKey room) {
    LeagueUpdate update{.changes = changes_to_follow(database, room)};
    const std::vector<Result> stored = read_results(database, room);
    std::vector<Result> results = stored;
    update.changed = protocol::league_of(results, read_merges(database, room));
    for (std::size_t index = 0; index < results.size(); ++index) {
        if (!is_rated_alike(results[index], stored[index])) update.rated_anew.push_back(std::move(results[index]));
    }
    try {
        compare_with_stored(update, read_league(database, room));
    } catch (const Damage& damage) {
        spdlog::warn("A damaged league is made anew: {}", damage.what());
        update.replaces_all = true;
    }
    return update;
}

void update_league(Database& database, RoomKey room, const LeagueUpdate& update) {
    if (changes_to_follow(database, room) != update.changes) return;
    database.execute("DELETE FROM outdated_leagues WHERE room = ?", room);
    if (update.replaces_all) {
        database.execute("DELETE FROM league_seasons WHERE room = ?", room);
        database.execute("DELETE FROM league_entries WHERE room = ?", room);
    }
    for (const int season : update.former_seasons) {
        database.execute("DELETE FROM league_seasons WHERE room = ? AND season = ?", room, season);
        database.execute("DELETE FROM league_entries WHERE room = ? AND season = ?", room, season);
    }
    for (const auto& [season, entrant] : update.former_entries) {
        database.execute("DELETE FROM league_entries WHERE room = ? AND season = ? AND person = ? AND bot = ?", room,
                         season, entrant.person, bot_code(entrant.bot));
    }
    write_league(database, room, update.changed);
    for (const Result& result : update.rated_anew)
        (result.paper ? write_paper_ratings : write_rated)(database, room, result);
}

void rebuild_league(Database& database, RoomKey room) {
    update_league(database, room, plan_league_update(database, room));
}

void rebuild_outdated_leagues(Database& database) {
    while (const std::optional<RoomKey> room = database.integer("SELECT room FROM outdated_leagues LIMIT 1"))
        rebuild_league(database, *room);
}

void follow_time_zone(Database& database) {
    using namespace std::chrono_literals;
    constexpr std::chrono::sys_days a_new_year = 2026y / 1 / 1;
    const std::int64_t offset = protocol::offset_from_utc(a_new_year).count();
    if (database.execute("UPDATE server SET new_year_offset = ?1 WHERE new_year_offset IS NOT ?1", offset) == 0) return;

    constexpr const char* select = R"(
        SELECT DISTINCT room FROM games
        WHERE ended_ms IS NOT NULL AND strftime('%m-%d', ended_ms / 1000, 'unixepoch') IN ('12-31', '01-01'))";
    for (Query row = database.query(select); row.next_row();)
        mark_league_outdated(database, row.integer(0));
}

std::pair<protocol::Entrant, protocol::LeagueEntry> read_entry(const Query& row) {
    protocol::LeagueEntry entry = decode_figures(row.text(4));
    entry.name = row.text(2);
    entry.rating = row.number(3);
    const protocol::Entrant entrant{rooms::PlayerId{row.integer(0, any_count)}, bot_of(row.integer(1, bot_codes))};
    return {entrant, std::move(entry)};
}

std::vector<protocol::RuleSet> read_rule_sets(Database& database, RoomKey room, int season) {
    Query row = database.query("SELECT rule_sets FROM league_seasons WHERE room = ? AND season = ?", room, season);
    return row.next_row() ? decode_rule_sets(row.text(0)) : std::vector<protocol::RuleSet>{};
}

std::vector<int> read_seasons(Database& database, RoomKey room) {
    std::vector<int> seasons;
    constexpr const char* select = "SELECT season FROM league_seasons WHERE room = ? ORDER BY season DESC";
    for (Query row = database.query(select, room); row.next_row();)
        seasons.push_back(row.integer(0, any_count));
    return seasons;
}

}  // namespace pasch::storage
