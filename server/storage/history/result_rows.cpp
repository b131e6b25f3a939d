#include "storage/history/result_rows.hpp"

#include "storage/history/league_rows.hpp"
#include "storage/history/paper_rows.hpp"
#include "storage/history/placing_rows.hpp"
#include "storage/rooms/game_rows.hpp"
#include "storage/rooms/room_rows.hpp"
#include "storage/rooms/stored_json.hpp"

namespace pasch::storage {
namespace {

using rooms::RoomKey;
using rooms::StoreFault;

constexpr int games_per_page = 20;
constexpr const char* moves_do_not_fit = "a finished game's moves do not fit together";

void write_result(Database& database, RoomKey room, const protocol::PastGame& game) {
    database.execute("UPDATE games SET ended_ms = ?, ended_early = ?, friendly = ? WHERE room = ? AND number = ?",
                     game.ended_at, game.ended_early, game.is_friendly, room, game.number);
    write_placings(database, room, game);
}

}  // namespace

void finish_game(Database& database, RoomKey room, protocol::Result result, rooms::Time now) {
    constexpr const char* select = "SELECT 1 FROM games WHERE room = ? AND number = ? AND ended_ms IS NOT NULL";
    if (database.integer(select, room, result.number)) {
        write_placings(database, room, result);
        if (protocol::is_rated(result)) mark_league_outdated(database, room);
        return;
    }
    result.ended_at = now;
    result.season = season_of(now);
    write_result(database, room, result);
    add_to_league(database, room, std::move(result));
}

protocol::PastGame replay_for_result(Database& database, RoomKey room, int game, rooms::Time ended_at) {
    std::optional<protocol::GameLog> log = read_game(database, room, game);
    if (!log) throw Damage("a finished game is missing");
    std::optional<protocol::PastGame> result = protocol::past_game_of({std::move(*log), "", ended_at});
    if (!result) throw Damage(moves_do_not_fit);
    write_result(database, room, *result);
    return std::move(*result);
}

rooms::Stored<std::optional<rooms::GameOutline>> read_outline(Database& database, const rooms::RoomCode& code,
                                                              int game) {
    constexpr const char* select = R"(
        SELECT ended_ms, setup, 1 + (SELECT max(step) FROM moves WHERE room = id AND game = number)
                                  - (SELECT min(step) FROM moves WHERE room = id AND game = number),
               NOT EXISTS (SELECT 1 FROM placings WHERE room = id AND game = number AND cost IS NOT NULL),
               (SELECT max(step) FROM moves WHERE room = id AND game = number)
        FROM live_rooms LEFT JOIN games ON room = id AND number = ? WHERE code = ?)";
    Query row = database.query(select, game, code.text());
    if (!row.next_row()) return std::unexpected(StoreFault::not_found);
    if (row.is_null(0)) return std::nullopt;
    return rooms::GameOutline{
        {decode_stored<protocol::GameSetup>(row.text(1)).latest_seed(), row.integer(4)}, row.integer(2), row.flag(3)};
}

rooms::Stored<std::optional<protocol::Record>> read_record(Database& database, const rooms::RoomCode& code, int game) {
    // While this row is open, the moves are read from the same snapshot.
    constexpr const char* select =
        "SELECT id, ended_ms FROM live_rooms LEFT JOIN games ON room = id AND number = ? WHERE code = ?";
    Query row = database.query(select, game, code.text());
    if (!row.next_row()) return std::unexpected(StoreFault::not_found);
    if (row.is_null(1)) return std::nullopt;

    std::optional<protocol::GameLog> log = read_game(database, row.integer(0), game);
    const std::optional<rules::Game> played = log ? log->replay() : std::nullopt;
    if (!played || !played->is_over()) throw Damage(moves_do_not_fit);
    protocol::Record record{std::move(*log), code.text(), row.time(1)};
    for (const protocol::Placing& placing : read_placings(database, row.integer(0), game)) {
        if (placing.hints > 0) record.hints[placing.player.id] = placing.hints;
    }
    return record;
}

rooms::Stored<rooms::History> read_history(Database& database, const rooms::RoomCode& code, std::optional<int> from) {
    const std::optional<RoomKey> room = key_of(database, code);
    if (!room) return std::unexpected(StoreFault::not_found);

    // A page begins at the game `from`, or if there is none at the latest with a lower number.
    constexpr const char* select_first = R"(
        SELECT ended_ms, number FROM paper_games WHERE room = ?1 AND number = ?2
        UNION ALL SELECT * FROM (
            SELECT ended_ms, number FROM games WHERE room = ?1 AND number <= ?2 AND ended_ms IS NOT NULL
            ORDER BY number DESC LIMIT 1))";
    std::pair<std::int64_t, std::int64_t> first{std::numeric_limits<std::int64_t>::max(), 0};
    rooms::History page;
    if (from) {
        Query row = database.query(select_first, *room, *from);
        if (!row.next_row()) return page;
        first = {row.integer(0), row.integer(1)};
    }

    constexpr const char* select = R"(
        SELECT number, ended_ms, ended_early, friendly IS 1,
               iif(json_valid(setup), ifnull(json_array_length(setup, '$.restores'), 0), 0) > 0,
               iif(json_valid(setup), json_extract(setup, '$.started_at'), NULL)
        FROM games INDEXED BY games_by_date WHERE room = ?1 AND ended_ms IS NOT NULL AND (ended_ms, number) <= (?2, ?3)
        UNION ALL SELECT number, ended_ms, 0, 0, 0, NULL
        FROM paper_games INDEXED BY paper_by_date WHERE room = ?1 AND (ended_ms, number) <= (?2, ?3)
        ORDER BY ended_ms DESC, number DESC)";
    PaperGames paper(database, *room);
    for (Query row = database.query(select, *room, first.first, first.second); !page.next && row.next_row();) {
        const int number = row.integer(0, any_count);
        if (page.games.size() == games_per_page) {
            page.next = number;
        } else if (number >= protocol::first_paper_game) {
            despite_damage([&] { page.games.push_back(paper.read(number)); });
        } else {
            page.games.push_back(
                {number, row.time(1), row.flag(2), row.flag(3), read_placings(database, *room, number), row.flag(4)});
            if (!row.is_null(5)) page.games.back().started_at = row.time(5);
        }
    }
    const protocol::Merges merges = read_merges(database, *room);
    for (protocol::PastGame& game : page.games) {
        for (protocol::Placing& placing : game.placings) {
            if (merges.contains(placing.player.id)) placing.counts_as = merges.at(placing.player.id);
        }
    }
    return page;
}

}  // namespace pasch::storage
