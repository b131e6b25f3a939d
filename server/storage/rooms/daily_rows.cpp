#include "storage/rooms/daily_rows.hpp"

#include <algorithm>
#include <map>

#include "storage/rooms/club_rows.hpp"
#include "storage/rooms/stored_json.hpp"

namespace pasch::storage {
namespace {

using protocol::any_count;
using protocol::Day;
using rooms::PlayerId;
using rooms::RoomKey;

/// The column `choices`.
struct StoredChoices {
    protocol::Choices choices{};
};
PASCH_DESCRIBE(StoredChoices, (), (choices))

std::int64_t number_of(Day day) {
    return day.time_since_epoch().count();
}

Day day_in(const Query& row, int column) {
    return Day(std::chrono::days(row.integer(column, any_count)));
}

std::string name_in(const rooms::Club& club, PlayerId id) {
    const rooms::Person* const person = club.find(id);
    return person == nullptr ? "?" : person->name.text();
}

PlayerId entry_in(const rooms::Club& club, PlayerId id) {
    const rooms::Person* const person = club.find(id);
    return person == nullptr ? id : person->entry();
}

/// Nothing if neither that person has played on that day, nor anyone who was merged with them.
std::optional<std::int64_t> streak_on(Database& database, RoomKey room, std::int64_t day, PlayerId person) {
    constexpr const char* select = R"(
        SELECT streak FROM daily_games CROSS JOIN people ON people.room = ?1 AND id = person
        WHERE daily_games.room = ?1 AND day = ?2
          AND ifnull(counts_as, id) = (SELECT ifnull(counts_as, id) FROM people WHERE room = ?1 AND id = ?3)
        ORDER BY person != ?3, person LIMIT 1)";
    return database.integer(select, room, day, person);
}

/// From the first of the month up to `last`. Of people who were merged, the one who came first counts for a day.
std::vector<protocol::MonthEntry> read_month(Database& database, RoomKey room, const rooms::Club& club, Day day,
                                             Day last) {
    constexpr const char* select = R"(
        WITH first_tries (day, entry, total, person) AS (
            SELECT day, ifnull(counts_as, person), total, min(person)
            FROM daily_games LEFT JOIN people ON people.room = ?1 AND id = person
            WHERE daily_games.room = ?1 AND day BETWEEN ?2 AND ?3 GROUP BY 1, 2)
        SELECT entry, total, count(*) OVER same_day > 1 AND total = max(total) OVER same_day FROM first_tries
        WINDOW same_day AS (PARTITION BY day))";
    const std::chrono::year_month_day date(day);
    std::map<PlayerId, protocol::MonthEntry> entries;
    for (Query row = database.query(select, room, number_of(date.year() / date.month() / 1), number_of(last));
         row.next_row();) {
        const PlayerId id{row.integer(0, any_count)};
        protocol::MonthEntry& entry = entries.try_emplace(id, id, name_in(club, id)).first->second;
        ++entry.days;
        entry.points += row.integer(1, {0, 100'000});
        entry.wins += row.flag(2) ? 1 : 0;
    }
    std::vector<protocol::MonthEntry> month;
    month.reserve(entries.size());
    for (auto& [id, entry] : entries)
        month.push_back(std::move(entry));
    std::ranges::sort(month, {}, [](const auto& each) { return std::tuple(-each.wins, -each.points, each.id); });
    return month;
}

std::vector<protocol::DailyPlayer> read_players(Database& database, RoomKey room, const rooms::Club& club, Day day,
                                                bool with_totals) {
    constexpr const char* select =
        "SELECT person, total, streak FROM daily_games WHERE room = ? AND day = ? ORDER BY iif(?, -total, 0), person";
    std::vector<protocol::DailyPlayer> players;
    for (Query row = database.query(select, room, number_of(day), with_totals); row.next_row();) {
        const PlayerId id{row.integer(0, any_count)};
        protocol::DailyPlayer& player = players.emplace_back(id, name_in(club, id));
        if (!with_totals) continue;
        player.total = row.integer(1, any_count);
        player.streak = row.integer(2, any_count);
        player.finished = player.streak > 0;
    }
    return players;
}

}  // namespace

void write_daily(Database& database, RoomKey room, const protocol::Daily& daily) {
    const std::int64_t day = number_of(daily.day);
    database.execute("INSERT OR REPLACE INTO daily_days VALUES (?, ?, ?, ?, ?)", room, day,
                     protocol::to_hex(daily.seed), protocol::encode(rules::HouseRules{daily.scoring}),
                     daily.is_called_off);
    for (const auto& [player, choices, total, is_finished] : daily.attempts) {
        const std::int64_t streak = is_finished ? 1 + streak_on(database, room, day - 1, player).value_or(0) : 0;
        database.execute("INSERT OR REPLACE INTO daily_games VALUES (?, ?, ?, ?, ?, ?)", room, day, player,
                         protocol::encode(StoredChoices{choices}), total, streak);
    }
}

std::optional<protocol::Daily> read_daily(Database& database, RoomKey room, std::optional<Day> day) {
    constexpr const char* select = R"(
        SELECT day, seed, rules, is_called_off FROM daily_days WHERE room = ? AND day BETWEEN ? AND ?
        ORDER BY day DESC LIMIT 1)";
    Query found = database.query(select, room, number_of(day.value_or(Day{})), day ? number_of(*day) : any_count.max);
    if (!found.next_row()) return std::nullopt;
    const std::optional<protocol::Seed> seed = protocol::from_hex(found.text(1));
    if (!seed) throw Damage("a day's seed is no hex");

    protocol::Daily daily{day_in(found, 0), *seed, decode_stored<rules::HouseRules>(found.text(2)).scoring,
                          found.flag(3)};
    constexpr const char* select_games =
        "SELECT person, choices FROM daily_games WHERE room = ? AND day = ? ORDER BY person";
    for (Query row = database.query(select_games, room, number_of(daily.day)); row.next_row();) {
        const auto played =
            protocol::DailyGame::replay(daily.scoring, *seed, decode_stored<StoredChoices>(row.text(1)).choices);
        if (!played) throw Damage("the moves of a game of the day do not fit together");
        daily.attempts.push_back({PlayerId{row.integer(0, any_count)}, played->choices(), played->game().total(0),
                                  played->game().is_over()});
    }
    return daily;
}

void drop_latest_daily(Database& database, RoomKey room) {
    const std::int64_t day =
        database.integer("SELECT ifnull(max(day), 0) FROM daily_days WHERE room = ?", room).value();
    database.execute("DELETE FROM daily_days WHERE room = ? AND day = ?", room, day);
    database.execute("DELETE FROM daily_games WHERE room = ? AND day = ?", room, day);
}

std::optional<protocol::DailyProgress> read_progress(Database& database, RoomKey room, PlayerId person, Day today) {
    using enum protocol::DailyProgress;
    const std::int64_t day = number_of(today);
    if (!database.integer("SELECT 1 FROM daily_games WHERE room = ? AND day >= ? LIMIT 1", room, day - 7))
        return std::nullopt;
    if (database.integer("SELECT 1 FROM daily_days WHERE room = ? AND day = ? AND is_called_off", room, day))
        return done;
    const std::optional<std::int64_t> streak = streak_on(database, room, day, person);
    if (!streak) return open;
    return *streak > 0 ? done : begun;
}

rooms::Stored<std::optional<rooms::DailyReport>> read_daily_report(Database& database, const rooms::RoomCode& code,
                                                                   const rooms::DailyQuery& query) {
    // While this row is open, all else is read from the same snapshot.
    Query found = database.query(
        "SELECT id, (SELECT ifnull(max(day), 0) FROM daily_days WHERE room = id) FROM live_rooms WHERE code = ?",
        code.text());
    if (!found.next_row()) return std::unexpected(rooms::StoreFault::not_found);
    const RoomKey room = found.integer(0);
    const rooms::Club club = read_club(database, room, Whom::everyone).club;
    const std::optional<rooms::Key> key = club.key_of(rooms::hash_of(query.token));
    if (!key || !club.is(rooms::Role::member, key->holder)) return std::nullopt;
    if (!club.find(key->holder)->is_surely_theirs(club.find(*key)->is_confirmed())) return std::nullopt;

    const Day today = std::max(query.today, day_in(found, 1));
    const Day day = std::min(query.day.value_or(today), today);
    std::optional<protocol::Daily> daily = read_daily(database, room, day);
    const bool is_over = daily ? daily->is_over(today) : day < today;
    const auto is_askers = [&](const protocol::DailyAttempt& each) {
        return entry_in(club, each.player) == entry_in(club, key->holder);
    };
    const auto is_open = [&](const protocol::DailyAttempt& each) { return is_askers(each) && !each.is_finished; };
    const bool has_finished =
        daily && std::ranges::any_of(daily->attempts, is_askers) && std::ranges::none_of(daily->attempts, is_open);
    const bool shows_totals = is_over || has_finished;

    rooms::DailyReport report{{protocol::iso_date(day), is_over, read_players(database, room, club, day, shows_totals),
                               read_month(database, room, club, day, day - std::chrono::days(shows_totals ? 0 : 1))}};
    constexpr const char* select_previous =
        "SELECT day FROM daily_games WHERE room = ? AND day < ? ORDER BY day DESC LIMIT 1";
    if (Query row = database.query(select_previous, room, number_of(day)); row.next_row())
        report.standings.previous = protocol::iso_date(day_in(row, 0));
    if (daily) report.standings.commitment = protocol::commitment_to(daily->seed);
    if (daily && is_over) report.standings.seed = daily->seed;
    for (const protocol::DailyPlayer& player : report.standings.players) {
        const bool is_merged = entry_in(club, player.id) == entry_in(club, key->holder);
        if (player.id == key->holder || (is_merged && !report.standings.mine)) report.standings.mine = player.id;
    }
    if (shows_totals) report.revealed = std::move(daily);
    return report;
}

}  // namespace pasch::storage
