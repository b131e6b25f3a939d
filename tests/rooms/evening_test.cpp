#include "rooms/gathering.hpp"
#include "support/catch.hpp"

namespace pasch::tests {
namespace {

using namespace std::chrono_literals;

/// Both have own dice, so that a test says who wins.
class PadEvening : public Gathering {
public:
    PadEvening() : Gathering({.scoring = {.fields = {rules::Field::chance}}}) {
        say(join("Ada"), {{"type", "add_player"}, {"name", "Ben"}});
    }

    void play(int ada, int ben, rooms::Duration length = {}) {
        if (room().at("phase") == "finished") say(client(0), {{"type", "rematch"}});
        for (const char* const player : {"p1", "p2"})
            say(client(0), {{"type", "own_dice"}, {"player", player}, {"own", true}});
        say(client(0), {{"type", "start"}});
        server.pass(length);
        move(client(0), {{"type", "write"}, {"player", "p1"}, {"field", "chance"}, {"points", ada}});
        if (ben == 0) {
            say(client(0), {{"type", "end_game"}});
        } else {
            move(client(0), {{"type", "write"}, {"player", "p2"}, {"field", "chance"}, {"points", ben}});
        }
    }

    const Json& room() { return client(0).view()->room(); }

    /// "2: 1 40 2, 1 50 1": the games, and each one's wins, points and place.
    std::string tally() {
        const Json& evening = room().at("evening");
        std::string text = evening.at("games").dump() + ":";
        for (const Json& player : evening.at("players"))
            text += " " + player.at("wins").dump() + " " + player.at("points").dump() + " " +
                    player.at("place").dump() + ",";
        return text;
    }
};

TEST_CASE("The evening goes by wins and then by points, and follows a correction") {
    PadEvening evening;
    CHECK(evening.tally() == "0:");
    evening.play(10, 9);
    evening.play(5, 30);
    CHECK(evening.tally() == "2: 1 15 2, 1 39 1,");
    evening.play(10, 9);
    CHECK(evening.tally() == "3: 2 25 1, 1 48 2,");
    evening.say(evening.client(0), {{"type", "correct"}, {"field", "chance"}, {"points", 9}});
    CHECK(evening.tally() == "3: 2 24 2, 2 48 1,");
    evening.play(30, 0);
    CHECK(evening.tally() == "3: 2 24 2, 2 48 1,");
}

TEST_CASE("A gap of six hours begins another evening") {
    PadEvening evening;
    evening.play(10, 9);
    evening.server.pass(6h - 1s);
    evening.play(10, 9);
    CHECK(evening.tally() == "2: 2 20 1, 0 18 2,");
    evening.server.pass(6h);
    evening.play(7, 8);
    CHECK(evening.tally() == "1: 0 7 2, 1 8 1,");
}

TEST_CASE("Nothing that a player of the day is sent depends on a die that they have not seen") {
    // Two servers have the same seed for the day. On one of them, a friend plays first, and differently each time.
    const int friends_holds = GENERATE(range(0, 8));
    const auto seen_by_ben = [&](bool has_friend_played) {
        Gathering table({.scoring = {.fields = {rules::Field::sixes, rules::Field::chance}}});
        table.start_with(2);
        const auto join_daily = [&](int index) -> FakeClient& {
            return table.connect({{"type", "join"}, {"token", table.client(index).token()}, {"daily", true}});
        };
        FakeClient& ben = join_daily(1);
        if (has_friend_played) {
            FakeClient& ada = join_daily(0);
            table.move(ada, roll);
            table.move(ada, {{"type", "roll"}, {"held", {friends_holds % 5}}});
            table.move(ada, friends_holds < 4 ? fill_chance : Json{{"type", "score"}, {"field", "sixes"}});
        }
        table.move(ben, roll);
        table.move(ben, fill_chance);
        Json all;
        for (const int client : {1, 2}) {
            for (const SharedJson& message : table.client(client).take_messages())
                all.push_back(*message);
        }
        const protocol::Daily& daily = table.server.store().data_of(table.code).days.begin()->second;
        CHECK_FALSE(all.dump().contains(protocol::to_hex(daily.seed)));
        CHECK(all.size() == 4);
        return all;
    };
    CHECK(seen_by_ben(true) == seen_by_ben(false));
}

TEST_CASE("The gap lies between one game's end and the next one's start, unless that game lasts as long") {
    PadEvening evening;
    evening.play(10, 9);
    evening.server.pass(5h);
    evening.play(10, 9, 2h);
    CHECK(evening.tally() == "2: 2 20 1, 0 18 2,");
    evening.play(7, 8, 6h);
    CHECK(evening.tally() == "1: 0 7 2, 1 8 1,");
}

}  // namespace
}  // namespace pasch::tests
