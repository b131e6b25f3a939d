#include "storage/archive_rows.hpp"

#include <spdlog/spdlog.h>

#include "protocol/wire/text.hpp"
#include "storage/game_rows.hpp"
#include "storage/people.hpp"
#include "storage/room_rows.hpp"
#include "storage/snapshot_json.hpp"
#include "storage/standings_writer.hpp"

namespace pasch::storage {
namespace {

using rooms::RoomKey;
using rooms::StoreFault;

constexpr int games_per_page = 20;

rules::Game played_to_its_end(const std::optional<protocol::GameLog>& log) {
    std::optional<rules::Game> game = log ? log->replay() : std::nullopt;
    if (!game || !game->is_over()) throw Damage("a finished game's moves do not fit together");
    return std::move(*game);
}

void add_to_league(Database& database, RoomKey room, const protocol::Participant& player,
                   const protocol::Tally& tally) {
    constexpr const char* upsert = R"(
        INSERT INTO league VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
            name = excluded.name,
            games = games + excluded.games,
            wins = wins + excluded.wins,
            shared_wins = shared_wins + excluded.shared_wins,
            columns = columns + excluded.columns,
            points = points + excluded.points,
            best_column = max(best_column, excluded.best_column),
            doubles = doubles + excluded.doubles,
            throws_given = throws_given + excluded.throws_given,
            throws_received = throws_received + excluded.throws_received)";
    database.execute(upsert, room, protocol::name_key(player.name), bot_code(player.bot), player.name, tally.games,
                     tally.wins, tally.shared_wins, tally.columns, tally.points, tally.best_column, tally.doubles,
                     tally.throws_given, tally.throws_received);
}

std::vector<protocol::Placing> read_placings(Database& database, RoomKey room, int game) {
    constexpr const char* select = R"(
        SELECT player, name, bot, total, won, has_left, stand_in, hints, rating, rating_change, best,
               handicap_throws, handicap_points, handicap_hints
        FROM placings WHERE room = ? AND game = ? ORDER BY seat)";
    std::vector<protocol::Placing> placings;
    for (Query row = database.query(select, room, game); row.next_row();) {
        const rules::Handicap handicap{row.integer(11, any_count), row.integer(12, any_count), row.flag(13)};
        const protocol::Participant player{rooms::PlayerId{row.integer(0, any_count)}, row.text(1), read_bot(row, 2),
                                           handicap};
        placings.push_back(
            {player, row.integer(3, any_count), row.flag(4), row.flag(5), row.flag(6), row.integer(7, any_count)});
        if (row.is_null(8)) continue;
        const int best = row.integer(10, {0, static_cast<int>(protocol::Best::club)});
        placings.back().rated = {row.number(8), row.number(9), static_cast<protocol::Best>(best)};
    }
    return placings;
}

protocol::LeagueRow read_league_row(const Query& row) {
    int column = 2;
    const auto next = [&] { return row.integer(column++); };
    return {row.text(0), read_bot(row, 1), {next(), next(), next(), next(), next(), next(), next(), next(), next()}};
}

}  // namespace

void finish_game(Database& database, RoomKey room, const rooms::FinishedGame& finished, rooms::Time now) {
    const int game = finished.number;
    const std::optional<protocol::GameLog> log = read_game(database, room, game);
    const rules::Game played = played_to_its_end(log);
    constexpr const char* mark =
        "UPDATE games SET ended_ms = ?, ended_early = ? WHERE room = ? AND number = ? AND ended_ms IS NULL";
    if (database.execute(mark, now, played.ended_early(), room, game) == 0) return;

    const std::vector<protocol::Tally> tallies = protocol::tally_up(*log);
    const bool is_solo = log->setup.is_solo();
    for (rules::Seat seat = 0; seat < played.seats(); ++seat) {
        const protocol::Participant& player = log->setup.players[seat];
        const bool has_left = played.player(seat).left;
        const int hints = finished.hints.contains(player.id) ? finished.hints.at(player.id) : 0;
        constexpr const char* insert = R"(
            INSERT INTO placings (room, game, seat, player, name, bot, total, won, has_left, hints,
                                  handicap_throws, handicap_points, handicap_hints)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))";
        database.execute(insert, room, game, seat, player.id, player.name, bot_code(player.bot), played.total(seat),
                         !is_solo && tallies[seat].wins > 0, has_left, hints, player.handicap.bonus_throws,
                         player.handicap.points, player.handicap.hints);
        if (!played.ended_early() && !has_left && !is_solo) add_to_league(database, room, player, tallies[seat]);
    }
    enter_in_standings(database, room, *log, played, now);
}

void enter_earlier_games(Database& database) {
    constexpr const char* select = R"(
        SELECT room, number, ended_ms FROM games WHERE ended_ms IS NOT NULL AND friendly IS NULL ORDER BY room, number)";
    if (!database.integer(select)) return;
    spdlog::info("Entering the earlier games in the standings. This happens once.");
    for (Query row = database.query(select); row.next_row();) {
        const RoomKey room = row.integer(0);
        const int game = row.integer(1, any_count);
        try {
            const std::optional<protocol::GameLog> log = read_game(database, room, game);
            const rules::Game played = played_to_its_end(log);
            enter_in_standings(database, room, *log, played, row.time(2));
            if (!played.has_entry())
                database.execute("UPDATE placings SET won = 0 WHERE room = ? AND game = ?", room, game);
        } catch (const Damage& damage) {
            spdlog::warn("A damaged game is left out of the standings: {}.", damage.what());
            database.execute("UPDATE games SET friendly = 0 WHERE room = ? AND number = ?", room, game);
        }
    }
}

rooms::Stored<std::optional<rooms::GameOutline>> read_outline(Database& database, const rooms::RoomCode& code,
                                                              int game) {
    constexpr const char* select = R"(
        SELECT ended_ms, setup, 1 + (SELECT max(step) FROM moves WHERE room = id AND game = number)
                                  - (SELECT min(step) FROM moves WHERE room = id AND game = number),
               EXISTS (SELECT 1 FROM placings WHERE room = id AND game = number AND seat = 0 AND cost IS NULL)
        FROM live_rooms LEFT JOIN games ON room = id AND number = ? WHERE code = ?)";
    Query row = database.query(select, game, code.text());
    if (!row.next_row()) return std::unexpected(StoreFault::not_found);
    if (row.is_null(0)) return std::nullopt;
    return rooms::GameOutline{decode_setup(row.text(1)).seed, row.integer(2), row.flag(3)};
}

rooms::Stored<std::optional<protocol::Record>> read_record(Database& database, const rooms::RoomCode& code, int game) {
    // While this row is open, the moves are read from the same snapshot.
    constexpr const char* select =
        "SELECT id, ended_ms FROM live_rooms LEFT JOIN games ON room = id AND number = ? WHERE code = ?";
    Query row = database.query(select, game, code.text());
    if (!row.next_row()) return std::unexpected(StoreFault::not_found);
    if (row.is_null(1)) return std::nullopt;

    std::optional<protocol::GameLog> log = read_game(database, row.integer(0), game);
    played_to_its_end(log);
    protocol::Record record{std::move(*log), code.text(), row.time(1)};
    for (const protocol::Placing& placing : read_placings(database, row.integer(0), game)) {
        if (placing.hints > 0) record.hints[placing.player.id] = placing.hints;
    }
    return record;
}

rooms::Stored<rooms::History> read_history(Database& database, const rooms::RoomCode& code, std::optional<int> from) {
    const std::optional<RoomKey> room = key_of(database, code);
    if (!room) return std::unexpected(StoreFault::not_found);

    constexpr const char* select = R"(
        SELECT number, ended_ms, ended_early, friendly IS 1 FROM games
        WHERE room = ? AND number <= ? AND ended_ms IS NOT NULL ORDER BY number DESC)";
    rooms::History page;
    for (Query row = database.query(select, *room, from.value_or(any_count.max)); !page.next && row.next_row();) {
        const int number = row.integer(0, any_count);
        if (page.items.size() == games_per_page) {
            page.next = number;
        } else {
            page.items.push_back(
                {number, row.time(1), row.flag(2), read_placings(database, *room, number), row.flag(3)});
        }
    }
    return page;
}

rooms::Stored<rooms::League> read_league(Database& database, const rooms::RoomCode& code, int from) {
    const std::optional<RoomKey> room = key_of(database, code);
    if (!room) return std::unexpected(StoreFault::not_found);

    constexpr const char* select = R"(
        SELECT name, bot, games, wins, shared_wins, columns, points, best_column, doubles, throws_given, throws_received
        FROM league WHERE room = ? ORDER BY wins DESC, 1.0 * points / columns DESC, name_key, bot LIMIT ? OFFSET ?)";
    rooms::League page;
    for (Query row = database.query(select, *room, players_per_page + 1, from - 1); row.next_row();) {
        if (page.items.size() == players_per_page) {
            page.next = from + players_per_page;
        } else {
            page.items.push_back(read_league_row(row));
        }
    }
    return page;
}

}  // namespace pasch::storage
