#include "storage/history/paper_plans.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "storage/history/league_rows.hpp"
#include "storage/history/paper_rows.hpp"
#include "storage/rooms/club_rows.hpp"
#include "storage/rooms/room_rows.hpp"
#include "storage/rooms/stored_json.hpp"

namespace pasch::storage {
namespace {

using protocol::PaperRow;
using protocol::PaperSheet;
using rooms::Club;
using rooms::ErrorCode;

constexpr int most_paper_games = 20'000;

/// Rating a game compares each of its players with each. This many comparisons take about a tenth of a second.
constexpr std::int64_t most_comparisons = 3'000'000;

std::unexpected<rooms::PaperVerdict::error_type> refused(ErrorCode code, std::string message) {
    return std::unexpected<rooms::PaperVerdict::error_type>(rooms::Error{code, std::move(message)});
}

protocol::Day day_of(const protocol::Result& result) {
    return result.paper ? std::chrono::floor<std::chrono::days>(result.ended_at) : protocol::local_day(result.ended_at);
}

/// All finished games, with a column for each present name.
PaperSheet history_of(Database& database, rooms::RoomKey room, const Club& club) {
    PaperSheet sheet;
    std::map<std::string, int> column_by_key;
    std::map<std::string, int> column_by_name;
    for (const protocol::Result& result : read_results(database, room)) {
        PaperRow& row = sheet.rows.emplace_back(day_of(result));
        row.is_friendly = result.is_friendly;
        row.ended_early = result.ended_early;
        for (const protocol::Placing& placing : result.placings) {
            const rooms::Person* const person = club.find(placing.player.id);
            const std::string& name = person == nullptr ? placing.player.name : person->name.text();
            const auto [column, is_new] = column_by_name.try_emplace(name);
            if (is_new)
                column->second = column_by_key.try_emplace(protocol::name_key(name), sheet.names.size()).first->second;
            if (column->second == std::ssize(sheet.names)) sheet.names.push_back(name);
            if (protocol::find_entry(row.totals, column->second) == nullptr)
                row.totals.emplace_back(column->second, placing.total);
        }
    }
    return sheet;
}

/// Tells games apart by their day, and by the total of each entry in the league.
class GameKeys {
public:
    using Key = std::pair<protocol::Day, std::vector<std::pair<int, int>>>;

    explicit GameKeys(const Club& club) : club_(club) {}

    std::vector<Key> of(const PaperSheet& sheet) {
        std::vector<int> entrants;
        for (const std::string& name : sheet.names) {
            const rooms::Person* const person = club_.find(club_.called(rooms::Name(name)));
            entrants.push_back(
                person != nullptr
                    ? std::to_underlying(person->entry())
                    : strangers_.try_emplace(protocol::name_key(name), -1 - std::ssize(strangers_)).first->second);
        }
        std::vector<Key> keys;
        for (const PaperRow& row : sheet.rows) {
            auto& totals = keys.emplace_back(row.day, row.totals).second;
            for (auto& [person, total] : totals)
                person = entrants[person];
            std::ranges::sort(totals);
        }
        return keys;
    }

private:
    const Club& club_;
    std::map<std::string, int> strangers_;  ///< Bots, and names that are new.
};

GameKeys::Key without_people(GameKeys::Key key) {
    for (auto& [person, total] : key.second)
        person = 0;
    std::ranges::sort(key.second);
    return key;
}

/// Two rows that are alike are two games, of which the table may have one. A game that was corrected here is also known
/// as it was before, since the spreadsheet may still have it so.
void drop_known_games(PaperSheet& sheet, Database& database, rooms::RoomKey room, const Club& club) {
    GameKeys keys(club);
    std::multiset<GameKeys::Key> known;
    for (const PaperSheet& stored : {history_of(database, room, club), read_uncorrected(database, room)})
        std::ranges::move(keys.of(stored), std::inserter(known, known.end()));
    std::vector<std::pair<GameKeys::Key, PaperRow>> unknown;
    for (std::size_t index = 0; const GameKeys::Key& key : keys.of(sheet)) {
        if (known.extract(key).empty()) unknown.emplace_back(key, std::move(sheet.rows[index]));
        ++index;
    }

    // A name that the table does not know may be the earlier one of someone who has renamed themselves.
    std::multiset<GameKeys::Key> nameless;
    for (const GameKeys::Key& key : known)
        nameless.insert(without_people(key));
    sheet.rows.clear();
    for (auto& [key, row] : unknown) {
        const bool has_stranger = key.second.size() >= 2 && key.second.front().first < 0;
        if (!has_stranger || nameless.extract(without_people(key)).empty()) sheet.rows.push_back(std::move(row));
    }
}

bool has_room_for(const PaperSheet& sheet, Database& database, rooms::RoomKey room, std::optional<int> replaced) {
    Query stored = database.query(R"(
        SELECT count(*), ifnull(sum(players * players), 0) FROM (
            SELECT iif(json_valid(totals), json_array_length(totals, '$.players'), 0) AS players
            FROM paper_games WHERE room = ? AND number != ?))",
                                  room, replaced.value_or(0));
    stored.next_row();
    std::int64_t comparisons = stored.integer(1);
    for (const PaperRow& row : sheet.rows)
        comparisons += std::ssize(row.totals) * std::ssize(row.totals);
    return stored.integer(0) + std::ssize(sheet.rows) <= most_paper_games && comparisons <= most_comparisons;
}

/// Those whom no result names but the games that are removed.
std::vector<rooms::PlayerId> named_only_by(const rooms::PaperWrite& removal, Database& database, rooms::RoomKey room) {
    std::set<rooms::PlayerId> in_removed;
    std::set<rooms::PlayerId> in_others;
    for (const protocol::Result& result : read_results(database, room)) {
        const bool is_removed =
            result.paper && (result.number == removal.remove_game || result.paper->import == removal.remove_import);
        for (const protocol::Placing& placing : result.placings)
            (is_removed ? in_removed : in_others).insert(placing.player.id);
    }
    for (Query row = database.query("SELECT DISTINCT person FROM daily_games WHERE room = ?", room); row.next_row();)
        in_others.emplace(rooms::PlayerId{row.integer(0, protocol::any_count)});
    std::vector<rooms::PlayerId> people;
    std::ranges::set_difference(in_removed, in_others, std::back_inserter(people));
    return people;
}

void drop_unused_names(PaperSheet& sheet) {
    std::vector<std::string> names;
    std::map<int, int> new_index;
    for (PaperRow& row : sheet.rows) {
        for (auto& [person, total] : row.totals) {
            const auto [index, is_new] = new_index.try_emplace(person, names.size());
            if (is_new) names.push_back(sheet.names[person]);
            person = index->second;
        }
    }
    sheet.names = std::move(names);
}

protocol::ImportedResults as_understood(const PaperSheet& sheet) {
    protocol::ImportedResults understood{.ignored = sheet.ignored};
    for (const PaperRow& row : sheet.rows) {
        protocol::ImportedGame& game = understood.games.emplace_back(protocol::iso_date(row.day));
        for (const auto& [person, total] : row.totals)
            game.totals.emplace_back(sheet.names[person], total);
    }
    return understood;
}

/// A day ahead of the server is today somewhere.
rooms::PaperVerdict with_sheet(rooms::PaperPlan plan, Database& database, rooms::RoomKey room, const Club& club,
                               const rooms::PaperRequest& request, rooms::Time now) {
    auto sheet =
        protocol::read_paper(*request.text, request.date_order, protocol::local_day(now) + std::chrono::days(1));
    if (!sheet) return std::unexpected(sheet.error());
    if (request.game && sheet->rows.size() != 1)
        return refused(ErrorCode::bad_results, "One game is corrected by exactly one row.");
    for (std::string& name : sheet->names) {
        if (const rooms::Person* const person = club.find(club.called(rooms::Name(name)))) name = person->name.text();
    }
    protocol::ImportedResults answer = as_understood(*sheet);

    if (!request.game) drop_known_games(*sheet, database, room, club);
    drop_unused_names(*sheet);
    answer.added = request.game ? 0 : static_cast<int>(sheet->rows.size());
    if (!has_room_for(*sheet, database, room, request.game))
        return refused(ErrorCode::bad_results,
                       "A table keeps at most 20,000 games from paper, and fewer if they have more than 12 players.");
    if (request.game) {
        despite_damage([&] {
            const protocol::Result earlier = PaperGames(database, room).read(*request.game);
            sheet->rows.front().is_friendly |= earlier.is_friendly;
            sheet->rows.front().ended_early |= earlier.ended_early;
        });
    }
    std::ranges::copy_if(sheet->names, std::back_inserter(answer.new_names), [&](const std::string& name) {
        return club.called(rooms::Name(name)) == rooms::PlayerId::nobody;
    });
    if (answer.added > 0 && !request.is_preview) answer.import = plan.write.import;

    plan.answer = encode(answer);
    if (!sheet->rows.empty()) plan.write.games = std::make_shared<const PaperSheet>(std::move(*sheet));
    return plan;
}

}  // namespace

rooms::Stored<rooms::PaperVerdict> plan_paper(Database& database, const rooms::RoomCode& code,
                                              const rooms::PaperRequest& request, rooms::Time now) {
    // While this row is open, all else is read from the same snapshot.
    Query found = database.query("SELECT id FROM live_rooms WHERE code = ?", code.text());
    if (!found.next_row()) return std::unexpected(rooms::StoreFault::not_found);
    const rooms::RoomKey room = found.integer(0);
    const Club club = read_club(database, room, Whom::everyone).club;
    const std::optional<rooms::Key> key = club.key_of(rooms::hash_of(request.token));
    if (!key || !club.is(rooms::Role::member, key->holder))
        return rooms::PaperVerdict(
            refused(ErrorCode::not_member, "That takes a member's token, as `Authorization: Bearer`."));

    const int next = protocol::first_paper_game + club.paper_games_so_far;
    rooms::PaperPlan plan{
        {request.game, request.import, nullptr, {}, request.game.value_or(next), next}, club.paper_games_so_far, "{}"};
    if (request.game || request.import) {
        const auto import =
            request.game
                ? database.integer("SELECT import FROM paper_games WHERE room = ? AND number = ?", room, *request.game)
                : database.integer("SELECT import FROM paper_games WHERE room = ? AND import = ?", room,
                                   *request.import);
        if (!import)
            return rooms::PaperVerdict(
                refused(ErrorCode::game_not_found, "The room has nothing from paper under that number."));
        plan.write.import = static_cast<int>(*import);
        plan.unnamed = named_only_by(plan.write, database, room);
    }
    return request.text ? with_sheet(std::move(plan), database, room, club, request, now) : plan;
}

rooms::Stored<std::string> write_results(Database& database, const rooms::RoomCode& code, protocol::Language language) {
    Query found = database.query("SELECT id FROM live_rooms WHERE code = ?", code.text());
    if (!found.next_row()) return std::unexpected(rooms::StoreFault::not_found);
    const rooms::RoomKey room = found.integer(0);
    return protocol::write_paper(history_of(database, room, read_club(database, room, Whom::everyone).club), language);
}

}  // namespace pasch::storage
