#include "storage/history/form_rows.hpp"

#include "storage/history/placing_rows.hpp"
#include "storage/history/rules_decoder.hpp"
#include "storage/rooms/room_rows.hpp"

namespace pasch::storage {
namespace {

constexpr int games_searched = 2000;

/// Those that the person, or anyone who counts as the same, has played to the end.
std::vector<protocol::FormGame> read_games_of(Database& database, rooms::RoomKey room, rooms::PlayerId person) {
    constexpr const char* select = R"(
        WITH target (id) AS (SELECT coalesce((SELECT counts_as FROM people WHERE room = ?1 AND id = ?2), ?2)),
             same (id) AS (SELECT id FROM target UNION SELECT id FROM people WHERE room = ?1 AND counts_as IN target),
             latest (game, seat) AS (
                 SELECT game, seat FROM placings INDEXED BY placings_by_player WHERE room = ?1 AND player IN same
                 ORDER BY game DESC LIMIT ?3)
        SELECT game, ended_ms, json_extract(setup, '$.rules'), total, json_array_length(setup, '$.players') = 1, cost,
               stand_in, hints, handicap_throws, handicap_points
        FROM latest CROSS JOIN placings USING (game, seat) CROSS JOIN games ON games.room = ?1 AND number = game
        WHERE placings.room = ?1 AND NOT has_left AND NOT ended_early AND json_valid(setup))";
    std::vector<protocol::FormGame> games;
    RulesDecoder decode;
    for (Query row = database.query(select, room, person, games_searched); row.next_row();) {
        const protocol::Placing marks{.player = {.handicap = {row.integer(8, any_count), row.integer(9, any_count)}},
                                      .had_stand_in = row.flag(6),
                                      .hints = row.integer(7, any_count)};
        games.push_back({
            .game = row.integer(0, any_count),
            .ended_at = row.time(1),
            .rules = decode(row.text(2)),
            .total = row.integer(3, any_count),
            .solo = row.flag(4),
            .aided = marks.is_aided(),
            .cost = row.is_null(5) ? std::nullopt : std::optional(row.number(5)),
        });
    }
    return games;
}

}  // namespace

rooms::Stored<void> write_costs(Database& database, const rooms::GameToRead& game,
                                std::span<const std::optional<double>> costs) {
    const std::optional<rooms::RoomKey> room = key_of(database, game.room);
    if (!room) return std::unexpected(rooms::StoreFault::not_found);
    {
        Query row = database.query("SELECT setup FROM games WHERE room = ? AND number = ?", *room, game.number);
        if (!row.next_row() || decode_stored<protocol::GameSetup>(row.text(0)).latest_seed() != game.seed) return {};
    }
    for (rules::Seat seat = 0; seat < std::ssize(costs); ++seat) {
        if (!costs[seat]) continue;
        database.execute("UPDATE placings SET cost = ? WHERE room = ? AND game = ? AND seat = ?", *costs[seat], *room,
                         game.number, seat);
    }
    return {};
}

rooms::Stored<protocol::Form> read_form(Database& database, const rooms::RoomCode& code,
                                        const protocol::FormQuery& query) {
    const std::optional<rooms::RoomKey> room = key_of(database, code);
    if (!room) return std::unexpected(rooms::StoreFault::not_found);
    return protocol::form_of(read_games_of(database, *room, query.person), query.rule_set);
}

}  // namespace pasch::storage
