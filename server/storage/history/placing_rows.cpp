#include "storage/history/placing_rows.hpp"

namespace pasch::storage {
namespace {

protocol::Placing read_placing(const Query& row) {
    int column = 0;
    const auto count = [&](rules::Range range = any_count) { return row.integer(column++, range); };
    const auto flag = [&] { return row.flag(column++); };
    protocol::Placing placing{
        .player = {rooms::PlayerId{count()},
                   row.text(column++),
                   bot_of(count(bot_codes)),
                   {count(), count(), flag()},
                   flag()},
        .total = count(),
        .won = flag(),
        .left = flag(),
        .attendance = static_cast<protocol::Attendance>(count({0, static_cast<int>(protocol::Attendance::excused)})),
        .had_stand_in = flag(),
        .hints = count(),
        .sheet = {count(), count()},
        .best_column = count(),
        .tally = {count(), count(), count()},
    };
    if (row.is_null(column)) return placing;
    placing.rated = protocol::Rated{row.number(column++), row.number(column++),
                                    static_cast<protocol::Best>(count({0, static_cast<int>(protocol::Best::club)}))};
    return placing;
}

}  // namespace

int bot_code(std::optional<protocol::BotLevel> bot) {
    return bot ? static_cast<int>(*bot) + 1 : 0;
}

std::optional<protocol::BotLevel> bot_of(int code) {
    return code == 0 ? std::nullopt : std::optional(static_cast<protocol::BotLevel>(code - 1));
}

void write_placings(Database& database, rooms::RoomKey room, const protocol::PastGame& game) {
    constexpr const char* upsert = R"(
        INSERT INTO placings (room, game, seat, player, name, bot, handicap_throws, handicap_points, handicap_hints,
                              total, has_left, hints,
                              won, attendance, stand_in, columns, points, best_column,
                              doubles, throws_given, throws_received, own_dice)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?13, ?14, ?15, ?16, ?17, ?18, ?19, ?20, ?21, ?22)
        ON CONFLICT DO UPDATE SET total = ?10, won = ?13, attendance = ?14, stand_in = ?15, columns = ?16, points = ?17,
                                  best_column = ?18, doubles = ?19, throws_given = ?20, throws_received = ?21)";
    for (rules::Seat seat = 0; seat < std::ssize(game.placings); ++seat) {
        const protocol::Placing& placing = game.placings[seat];
        const auto& [id, name, bot, handicap, own_dice, dealt_in] = placing.player;
        database.execute(upsert, room, game.number, seat, id, name, bot_code(bot), handicap.bonus_throws,
                         handicap.points, handicap.hints, placing.total, placing.left, placing.hints, placing.won,
                         placing.attendance, placing.had_stand_in, placing.sheet.columns, placing.sheet.points,
                         placing.best_column, placing.tally.doubles, placing.tally.throws_given,
                         placing.tally.throws_received, own_dice);
    }
}

void write_rated(Database& database, rooms::RoomKey room, const protocol::PastGame& game) {
    constexpr const char* set =
        "UPDATE placings SET rating = ?, rating_change = ?, best = ? WHERE room = ? AND game = ? AND seat = ?";
    constexpr const char* clear =
        "UPDATE placings SET rating = NULL, rating_change = NULL, best = NULL WHERE room = ? AND game = ? AND seat = ?";
    for (rules::Seat seat = 0; seat < std::ssize(game.placings); ++seat) {
        if (const std::optional<protocol::Rated>& rated = game.placings[seat].rated) {
            database.execute(set, rated->rating, rated->change, rated->best, room, game.number, seat);
        } else {
            database.execute(clear, room, game.number, seat);
        }
    }
}

std::vector<protocol::Placing> read_placings(Database& database, rooms::RoomKey room, int game) {
    constexpr const char* select = R"(
        SELECT player, name, bot, handicap_throws, handicap_points, handicap_hints, own_dice, total, won, has_left, attendance,
               stand_in, hints, columns, points, best_column, doubles, throws_given, throws_received,
               rating, rating_change, best
        FROM placings WHERE room = ? AND game = ? ORDER BY seat)";
    std::vector<protocol::Placing> placings;
    for (Query row = database.query(select, room, game); row.next_row();)
        placings.push_back(read_placing(row));
    return placings;
}

}  // namespace pasch::storage
