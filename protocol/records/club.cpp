#include "protocol/records/club.hpp"

#include <algorithm>

#include "protocol/records/setup_json.hpp"
#include "protocol/rules/gifts.hpp"

namespace pasch::protocol {
namespace {

/// Counts an event's doubles and gifts. `game` is as it is before the event.
void count(std::vector<Tally>& tallies, const rules::Game& game, const rules::Event& event) {
    const bool is_takeback = std::holds_alternative<rules::TakenBack>(event.what);
    const auto* const scored = std::get_if<rules::Scored>(&event.what);
    if (scored != nullptr && scored->entry.is_double) ++tallies[event.seat].doubles;
    if (is_takeback && game.fresh_entry_of(event.seat)->entry.is_double) --tallies[event.seat].doubles;

    const int sign = is_takeback ? -1 : 1;
    for (const auto& [giver, gift] : gifts_moved_by(game, event)) {
        tallies[giver].throws_given += sign * std::ssize(gift);
        for (const rules::Seat recipient : gift)
            tallies[recipient].throws_received += sign;
    }
}

void write(JsonWriter& json, const Rated& rated) {
    json.object([&] {
        json.member("rating", rated.rating);
        json.member("change", rated.change);
        json.member("best", rated.best);
    });
}

void write_members(JsonWriter& json, const PastGame& game) {
    json.member("game", game.number);
    json.member("ended_at", game.ended_at);
    json.member("ended_early", game.ended_early);
    json.member("friendly", game.is_friendly);
    json.key("players").array(game.placings, [&](const Placing& placing) {
        json.object([&] {
            protocol::write_members(json, placing.player);
            json.member("total", placing.total);
            json.member("won", placing.won);
            json.member("left", placing.left);
            json.member("stand_in", placing.had_stand_in);
            json.member("hints", placing.hints);
            placing.rated ? write(json.key("rated"), *placing.rated) : json.member("rated", nullptr);
        });
    });
}

void write_members(JsonWriter& json, const LeagueRow& row) {
    const Tally& tally = row.tally;
    json.member("name", row.name);
    json.member("bot", row.bot);
    json.member("games", tally.games);
    json.member("wins", tally.wins);
    json.member("shared_wins", tally.shared_wins);
    json.member("average_column",
                static_cast<double>(tally.points) / std::max(1.0, static_cast<double>(tally.columns)));
    json.member("best_column", tally.best_column);
    json.member("doubles", tally.doubles);
    json.member("throws_given", tally.throws_given);
    json.member("throws_received", tally.throws_received);
}

template <typename Item>
std::string encode(std::string_view name, const Page<Item>& page) {
    return json_object([&](JsonWriter& json) {
        json.key(name).array(page.items, [&](const Item& item) { json.object([&] { write_members(json, item); }); });
        json.member("next", page.next);
    });
}

}  // namespace

std::vector<Tally> tally_up(const GameLog& log) {
    rules::Game game = log.setup.new_game();
    std::vector<Tally> tallies(game.seats(), {.games = 1, .columns = game.rules().columns});
    for (const LoggedMove& move : log.moves) {
        count(tallies, game, move.event);
        game.apply(move.event);
    }

    for (rules::Seat seat = 0; seat < game.seats(); ++seat) {
        Tally& tally = tallies[seat];
        for (const rules::Column& column : game.player(seat).sheet) {
            tally.points += column.total(game.rules().scoring);
            tally.best_column = std::max<std::int64_t>(tally.best_column, column.total(game.rules().scoring));
        }
    }
    const std::vector<rules::Seat> winners = game.winners();
    for (const rules::Seat seat : winners) {
        tallies[seat].wins = 1;
        tallies[seat].shared_wins = winners.size() > 1 ? 1 : 0;
    }
    return tallies;
}

std::string encode_page(const Page<PastGame>& page) {
    return encode("games", page);
}

std::string encode_page(const Page<LeagueRow>& page) {
    return encode("players", page);
}

}  // namespace pasch::protocol
