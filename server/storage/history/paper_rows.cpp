#include "storage/history/paper_rows.hpp"

#include <algorithm>

#include <spdlog/spdlog.h>

#include "storage/rooms/stored_json.hpp"

namespace pasch::storage {

using protocol::any_count;

namespace {

/// A game as it was first entered. It has names, since a mistyped one leaves the club with the correction.
struct Uncorrected {
    rooms::Time at{};
    std::vector<std::string> names{};
    std::vector<int> totals{};
};
PASCH_DESCRIBE(Uncorrected, (), (at, names, totals))

/// The column `totals`.
struct PaperTotals {
    std::vector<rooms::PlayerId> players{};
    std::vector<int> totals{};
    std::optional<Uncorrected> uncorrected{};
};
PASCH_DESCRIBE(PaperTotals, (), (players, totals), (uncorrected))

/// The column `rated`.
struct PaperRatings {
    std::vector<protocol::Rated> rated{};
};
PASCH_DESCRIBE(PaperRatings, (), (), (rated))

/// Nothing if the game is missing or damaged.
std::optional<Uncorrected> as_first_entered(Database& database, rooms::RoomKey room, int number) {
    std::optional<Uncorrected> first;
    despite_damage([&] {
        const protocol::Result game = PaperGames(database, room).read(number);
        Query row = database.query("SELECT totals FROM paper_games WHERE room = ? AND number = ?", room, number);
        if (row.next_row()) first = decode_stored<PaperTotals>(row.text(0)).uncorrected;
        if (first) return;
        first = Uncorrected{game.ended_at};
        for (const protocol::Placing& placing : game.placings) {
            first->names.push_back(placing.player.name);
            first->totals.push_back(placing.total);
        }
    });
    return first;
}

}  // namespace

void write_paper(Database& database, rooms::RoomKey room, const rooms::PaperWrite& write) {
    const bool is_correction = write.remove_game && write.games;
    const auto uncorrected = is_correction ? as_first_entered(database, room, *write.remove_game) : std::nullopt;
    if (write.remove_game)
        database.execute("DELETE FROM paper_games WHERE room = ? AND number = ?", room, *write.remove_game);
    if (write.remove_import)
        database.execute("DELETE FROM paper_games WHERE room = ? AND import = ?", room, *write.remove_import);
    if (!write.games) return;
    int number = write.first_game;
    for (const protocol::PaperRow& game : write.games->rows) {
        PaperTotals totals{.uncorrected = uncorrected};
        for (const auto& [person, total] : game.totals) {
            totals.players.push_back(write.people[person]);
            totals.totals.push_back(total);
        }
        database.execute("INSERT OR IGNORE INTO paper_games VALUES (?, ?, ?, ?, ?, ?, ?, '{}')", room, number++,
                         write.import, rooms::Time(game.day + std::chrono::hours(12)), game.ended_early,
                         game.is_friendly, protocol::encode(totals));
    }
}

protocol::PaperSheet read_uncorrected(Database& database, rooms::RoomKey room) {
    constexpr const char* select =
        R"(SELECT totals FROM paper_games WHERE room = ? AND instr(totals, '"uncorrected"'))";
    protocol::PaperSheet sheet;
    for (Query row = database.query(select, room); row.next_row();) {
        despite_damage([&] {
            const std::optional<Uncorrected> first = decode_stored<PaperTotals>(row.text(0)).uncorrected;
            if (!first || first->names.size() != first->totals.size()) return;
            protocol::PaperRow& game = sheet.rows.emplace_back(std::chrono::floor<std::chrono::days>(first->at));
            for (std::size_t seat = 0; seat < first->names.size(); ++seat) {
                game.totals.emplace_back(sheet.names.size(), first->totals[seat]);
                sheet.names.push_back(first->names[seat]);
            }
        });
    }
    return sheet;
}

void write_paper_ratings(Database& database, rooms::RoomKey room, const protocol::PastGame& game) {
    PaperRatings ratings;
    for (const protocol::Placing& placing : game.placings) {
        if (placing.rated) ratings.rated.push_back(*placing.rated);
    }
    database.execute("UPDATE paper_games SET rated = ? WHERE room = ? AND number = ?", encode(ratings), room,
                     game.number);
}

protocol::Result PaperGames::read(int number) {
    Query row = database_.query(R"(
        SELECT number, import, ended_ms, ended_early, friendly, totals, rated FROM paper_games
        WHERE room = ? AND number = ?)",
                                room_, number);
    if (!row.next_row()) throw Damage("a game from paper is missing");
    return result_in(row);
}

std::vector<protocol::Result> PaperGames::read_all() {
    constexpr const char* select = R"(
        SELECT number, import, ended_ms, ended_early, friendly, totals, rated FROM paper_games
        WHERE room = ? ORDER BY ended_ms, number)";
    std::vector<protocol::Result> results;
    for (Query row = database_.query(select, room_); row.next_row();) {
        try {
            results.push_back(result_in(row));
        } catch (const Damage& damage) {
            spdlog::warn("A damaged result from paper is left out: {}", damage.what());
        }
    }
    return results;
}

protocol::Result PaperGames::result_in(const Query& row) {
    const protocol::Day day = std::chrono::floor<std::chrono::days>(row.time(2));
    protocol::Result result{{.number = row.integer(0, any_count),
                             .ended_at = row.time(2),
                             .ended_early = row.flag(3),
                             .is_friendly = row.flag(4),
                             .paper = protocol::Paper{protocol::iso_date(day), row.integer(1, any_count)}},
                            static_cast<int>(std::chrono::year_month_day(day).year())};
    const auto [players, totals, uncorrected] = decode_stored<PaperTotals>(row.text(5));
    const auto [rated] = decode_stored<PaperRatings>(row.text(6));
    if (players.size() != totals.size()) throw Damage("a game from paper lacks a total");
    int best = 0;
    for (std::size_t seat = 0; seat < players.size(); ++seat) {
        result.placings.push_back({.player = {players[seat], name_of(players[seat])}, .total = totals[seat]});
        if (seat < rated.size()) result.placings.back().rated = rated[seat];
        best = std::max(best, result.placings.back().total);
    }
    for (protocol::Placing& placing : result.placings)
        placing.won = placing.total == best && result.placings.size() > 1;
    return result;
}

const std::string& PaperGames::name_of(rooms::PlayerId person) {
    if (const auto known = names_.find(person); known != names_.end()) return known->second;
    Query row = database_.query("SELECT name FROM people WHERE room = ? AND id = ?", room_, person);
    if (!row.next_row()) throw Damage("a game from paper names someone unknown");
    return names_[person] = row.text(0);
}

}  // namespace pasch::storage
