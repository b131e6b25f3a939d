#include "protocol/records/club.hpp"

#include <algorithm>

#include "protocol/records/setup_json.hpp"
#include "protocol/rules/overloaded.hpp"

namespace pasch::protocol {
namespace {

/// Counts doubles and gifts as the events pass.
class GiftCounter {
public:
    explicit GiftCounter(std::vector<Tally>& tallies) : tallies_(tallies) {}

    /// `game` is as it is before the event.
    void count(const rules::Game& game, const rules::Event& event) {
        const rules::Seat mover = game.turn().seat;
        const Overloaded visitor{
            [&](const rules::Scored& scored) {
                last_was_double_ = scored.entry.is_double;
                tallies_[mover].doubles += last_was_double_ ? 1 : 0;
                add_gift(mover, scored.gift, 1);
            },
            [&](const rules::TakenBack&) {
                tallies_[event.seat].doubles -= last_was_double_ ? 1 : 0;
                add_gift(event.seat, game.last_entry()->gift, -1);
            },
            [&](const rules::Gifted& gifted) { add_gift(mover, gifted.gift, 1); },
            [&](const rules::Left& left) { add_gift(mover, left.gift, 1); },
            [](const auto&) {},
        };
        std::visit(visitor, event.what);
    }

private:
    void add_gift(rules::Seat giver, const rules::Gift& gift, int sign) {
        for (const rules::Seat recipient : gift) {
            tallies_[giver].throws_given += sign;
            tallies_[recipient].throws_received += sign;
        }
    }

    std::vector<Tally>& tallies_;
    bool last_was_double_ = false;
};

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
    GiftCounter counter(tallies);
    for (const LoggedMove& move : log.moves) {
        counter.count(game, move.event);
        game.apply(move.event);
    }

    for (rules::Seat seat = 0; seat < game.seats(); ++seat) {
        Tally& tally = tallies[seat];
        tally.points = game.total(seat);
        for (const rules::Column& column : game.player(seat).sheet) {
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
