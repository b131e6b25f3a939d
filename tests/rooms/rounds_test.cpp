#include "rooms/gathering.hpp"
#include "support/catch.hpp"

namespace pasch::tests {
namespace {

using namespace std::chrono_literals;

constexpr rules::HouseRules in_rounds{.turn_seconds = 60, .turn_order = rules::TurnOrder::together};

const Json& own_turn(const FakeClient& client) {
    return *client.view()->turn_for(client.player());
}

void play_turn(Gathering& table, FakeClient& client) {
    table.move(client, roll);
    table.move(client, fill_chance);
}

void take_back(Gathering& table, FakeClient& client) {
    table.say(client, {{"type", "takeback"}, {"step", own_turn(client).at("step")}});
}

}  // namespace

TEST_CASE("The last to enter has a moment to take that back, each time anew") {
    Gathering table(in_rounds);
    table.start_with(2);
    FakeClient& last = table.client(1);
    play_turn(table, table.client(0));
    table.server.pass(30s);
    play_turn(table, last);

    table.server.pass(2499ms);
    take_back(table, last);
    table.move(last, fill_chance);
    table.server.pass(2499ms);
    CHECK(news(last) == "rolled, scored, rolled, scored, taken_back, scored");
    table.server.pass(1ms);
    CHECK(news(last) == "round_closed");
    CHECK(table.time_left(last) == 60s);
}

TEST_CASE("On a slow disk, that moment begins when the entry is shown") {
    Gathering table(in_rounds);
    table.start_with(2);
    FakeClient& last = table.client(1);
    play_turn(table, table.client(0));
    table.move(last, roll);
    last.take_messages();

    table.server.store().set_disk(FakeStore::Disk::hanging);
    table.move(last, fill_chance);
    table.server.pass(3s);
    table.server.store().set_disk(FakeStore::Disk::sound);
    table.server.store().finish_work();
    table.server.pass(2499ms);
    CHECK(news(last) == "scored");
    table.server.pass(1ms);
    CHECK(news(last) == "round_closed");
}

TEST_CASE("The clock is the round's: it finishes every open turn, and the round closes at once") {
    Gathering table(in_rounds);
    table.start_with(3);
    FakeClient& quick = table.client(0);
    play_turn(table, quick);
    table.server.pass(59s);
    table.move(table.client(1), roll);
    quick.take_messages();

    table.server.pass(1s);
    const std::string told = news(quick);
    CHECK(told.ends_with("scored by clock, round_closed"));
    CHECK(table.time_left(quick) == 60s);
    for (int index = 0; index < 3; ++index)
        CHECK(quick.view()->sheet(table.client(index).player()).at("columns").at(0).at("fields").size() == 1);
}

TEST_CASE("A takeback as the round's time runs out leaves five seconds") {
    Gathering table(in_rounds);
    table.start_with(2);
    play_turn(table, table.client(0));
    table.server.pass(59s);
    play_turn(table, table.client(1));
    table.server.pass(2s);
    take_back(table, table.client(1));
    CHECK(table.time_left(table.client(1)) == 5s);
}

TEST_CASE("A bot keeps its own pace while the others throw") {
    Gathering table(in_rounds);
    FakeClient& host = table.join("Ada");
    table.say(host, {{"type", "add_bot"}, {"level", "easy"}});
    table.say(host, {{"type", "start"}});
    table.move(host, roll);
    for (int tap = 0; tap < 20; ++tap) {
        table.move(host, {{"type", "hold"}, {"held", {tap % 5}}});
        table.server.pass(500ms);
    }
    CHECK(host.view()->turn_for("p2")->at("awaits") == "round");
    CHECK(own_turn(host).at("awaits") == "move");
}

}  // namespace pasch::tests
