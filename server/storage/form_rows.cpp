#include "storage/form_rows.hpp"

#include <algorithm>
#include <map>

#include "storage/people.hpp"
#include "storage/room_rows.hpp"
#include "storage/snapshot_json.hpp"

namespace pasch::storage {
namespace {

constexpr int games_searched = 2000;
constexpr std::size_t games_in_form = 50;
constexpr std::size_t best_totals = 5;

/// Totals can be compared between games for which these are equal.
rules::HouseRules rules_that_add_up(const rules::HouseRules& rules) {
    rules::HouseRules adding = protocol::rules_that_score(rules);
    adding.columns = rules.columns;
    adding.column_factors = rules.column_factors.trimmed_to(rules.columns);
    return adding;
}

/// The latest first, and only those that can be compared with it.
std::vector<protocol::FormGame> read_games_of(Database& database, rooms::RoomKey room, rooms::PlayerId player) {
    constexpr const char* select = R"(
        SELECT game, ended_ms, total, json_array_length(setup, '$.players') = 1,
               hints > 0 OR stand_in OR handicap_throws > 0 OR handicap_points > 0, cost, json_extract(setup, '$.rules')
        FROM placings JOIN games ON games.room = placings.room AND number = game
        WHERE placings.room = ?1 AND game > (SELECT max(number) FROM games WHERE room = ?1) - ?2
              AND player = ?3 AND NOT has_left AND NOT ended_early AND json_valid(setup)
        ORDER BY game DESC)";
    std::vector<protocol::FormGame> games;
    std::optional<rules::HouseRules> latest_rules;
    std::map<std::string, bool> is_comparable;
    for (Query row = database.query(select, room, games_searched, player); row.next_row();) {
        const auto [known, is_new] = is_comparable.try_emplace(row.text(6));
        if (is_new) {
            const rules::HouseRules rules = rules_that_add_up(decode_rules(known->first));
            if (!latest_rules) latest_rules = rules;
            known->second = rules == *latest_rules;
        }
        if (!known->second) continue;
        const std::optional<double> cost = row.is_null(5) ? std::nullopt : std::optional(row.number(5));
        games.push_back(
            {row.integer(0, any_count), row.time(1), row.integer(2, any_count), row.flag(3), row.flag(4), cost});
    }
    return games;
}

}  // namespace

rooms::Stored<void> write_costs(Database& database, const rooms::GameToRead& game, std::span<const double> costs) {
    const std::optional<rooms::RoomKey> room = key_of(database, game.room);
    if (!room) return std::unexpected(rooms::StoreFault::not_found);
    for (rules::Seat seat = 0; seat < std::ssize(costs); ++seat) {
        database.execute("UPDATE placings SET cost = ? WHERE room = ? AND game = ? AND seat = ?", costs[seat], *room,
                         game.number, seat);
    }
    return {};
}

rooms::Stored<protocol::Form> read_form(Database& database, const rooms::RoomCode& code, rooms::PlayerId player) {
    const std::optional<rooms::RoomKey> room = key_of(database, code);
    if (!room) return std::unexpected(rooms::StoreFault::not_found);

    protocol::Form form{.games = read_games_of(database, *room, player)};
    form.best = form.games;
    std::ranges::sort(form.best, {}, [](const protocol::FormGame& game) { return std::pair(-game.total, game.game); });
    form.best.resize(std::min(form.best.size(), best_totals));
    form.games.resize(std::min(form.games.size(), games_in_form));
    std::ranges::reverse(form.games);
    return form;
}

}  // namespace pasch::storage
