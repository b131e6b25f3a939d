#include "protocol/rules/scoring.hpp"
#include "rooms/gathering.hpp"
#include "support/catch.hpp"

namespace pasch::tests {
namespace {

using namespace std::chrono_literals;
using rules::Field;

constexpr std::chrono::weeks a_week(1);

/// A nonce that makes the next throw a small straight. Only a test can look at the seed.
std::string lucky_nonce(const protocol::GameLog& game) {
    const protocol::Step step = game.setup.first_step + std::ssize(game.moves);
    std::string nonce;
    while (!fits({}, Field::small_straight, protocol::faces_for(game.setup.seed, step, nonce)))
        nonce += 'x';
    return nonce;
}

}  // namespace

TEST_CASE("A host who is gone for 30 seconds passes the role on, and another player can start") {
    Gathering table;
    FakeClient& ada = table.join("Ada");
    FakeClient& ben = table.join("Ben");
    table.server.pass(1h);
    ada.close();

    table.server.pass(30s - 1ms);
    CHECK(ben.view()->room().at("host") == ada.player());
    table.server.pass(1ms);
    CHECK(news(ben).ends_with("presence, host_changed"));

    table.say(ben, {{"type", "start"}});
    CHECK(news(ben) == "started");
    CHECK(table.resume(ada).view()->room().at("host") == ada.player());  // She owns the room.
}

TEST_CASE("Once a game has started, the role waits for a member, however long a stranger is there") {
    Gathering table;
    table.start_with(2);
    table.client(0).close();
    table.client(1).close();
    FakeClient& stranger = table.connect({{"type", "join"}, {"name", "Mallory"}, {"next_game", true}});
    table.server.pass(24h);
    CHECK(stranger.view()->room().at("host") == table.client(0).player());

    table.resume(table.client(1));
    table.server.pass(1ms);
    CHECK(stranger.view()->room().at("host") == table.client(1).player());
}

TEST_CASE("A host stays host through a reload, the loss of one of two tabs, and a restart") {
    Gathering table;
    FakeClient& ada = table.join("Ada");
    const FakeClient& ben = table.join("Ben");
    SECTION("a reload") {
        ada.close();
        table.server.pass(29s);
        table.resume(ada);
    }
    SECTION("two tabs") {
        table.resume(ada);
        ada.close();
    }
    SECTION("a restart after which someone else is back first") {
        table.server.restart_after(a_week);
        table.resume(ben);
        table.server.pass(29s);
        table.resume(ada);
    }
    table.server.pass(1h);
    CHECK(table.watch().view()->room().at("host") == ada.player());
}

TEST_CASE("A spectator never becomes host") {
    Gathering table;
    table.join("Ada").close();
    const FakeClient& spectator = table.watch();
    table.server.pass(1h);
    CHECK(spectator.view()->room().at("host") == "p1");
}

TEST_CASE("At zero the clock plays one whole turn, and the next player gets the full time") {
    Gathering table({.turn_seconds = 60});
    table.start_with(2);
    FakeClient& idler = table.mover();

    table.server.pass(60s - 1ms);
    CHECK(news(idler).empty());
    table.server.pass(1ms);
    const std::string turn = news(idler);
    CHECK(turn.starts_with("rolled by clock"));
    CHECK(turn.ends_with("rolled by clock, scored by clock"));
    CHECK(&table.opponent() == &idler);
    CHECK(table.time_left(idler) == 60s);

    table.move(idler, {{"type", "takeback"}});
    CHECK(news(idler) == "error illegal_move");
}

TEST_CASE("The clock can play a whole game, and never spends a bonus throw") {
    Gathering table({.gift_policy = rules::GiftPolicy::none, .starting_bonus_throws = 10, .turn_seconds = 5});
    table.start_with(2);
    table.server.pass(2 * 15 * 5s);

    const View& view = *table.client(0).view();
    CHECK(view.room().at("phase") == "finished");
    CHECK(view.player("p1").at("bonus_throws") == 10);
    CHECK(view.player("p2").at("bonus_throws") == 10);
}

TEST_CASE("The clock finishes a turn with its gift") {
    Gathering table({.gift_policy = rules::GiftPolicy::one, .turn_seconds = 60});
    table.start_with(3);
    FakeClient& giver = table.mover();
    table.move(giver, {{"type", "roll"}, {"nonce", lucky_nonce(table.stored_game())}});

    SECTION("before the double is entered") {
        table.server.pass(60s);
        CHECK(news(giver) == "rolled, scored by clock, gifted by clock");
    }
    SECTION("while the giver picks") {
        table.server.pass(50s);
        table.move(giver, {{"type", "score"}, {"field", "small_straight"}});
        table.server.pass(10s);
        CHECK(news(giver) == "rolled, scored, gifted by clock");
    }
    CHECK(giver.view()->player(table.mover().player()).at("bonus_throws") == 2);
}

TEST_CASE("A click just as the clock runs out makes one move, and spends no bonus throw") {
    Gathering table({.starting_bonus_throws = 1, .turn_seconds = 60});
    table.start_with(2);
    FakeClient& player = table.mover();
    table.move(player, roll);
    table.move(player, roll);
    table.move(player, roll);
    player.take_messages();
    const Json entry = Gathering::at_step(player, fill_chance);

    SECTION("the click is first") {
        table.server.clock().skip(60s);
        table.say(player, entry);
        table.server.pass(1s);
        CHECK(news(player) == "scored");
    }
    SECTION("the clock is first") {
        const Json bonus_throw = Gathering::at_step(player, {{"type", "roll"}, {"bonus", true}});
        const Json& click = GENERATE(false, true) ? entry : bonus_throw;
        table.server.pass(60s);
        table.say(player, click);
        CHECK(news(player) == "scored by clock, error stale_step");
    }
    CHECK(player.view()->player(player.player()).at("bonus_throws") == 1);
}

TEST_CASE("A takeback buys no new turn's worth of time") {
    Gathering table({.turn_seconds = 60});
    table.start_with(2);
    FakeClient& player = table.mover();
    table.move(player, roll);
    const auto [used, left] = GENERATE(Catch::Generators::table<int, int>({{40, 20}, {59, 5}}));
    table.server.pass(used * 1s);
    table.move(player, fill_chance);
    table.server.pass(10s);
    table.move(player, {{"type", "takeback"}});
    CHECK(table.time_left(player) == left * 1s);
}

TEST_CASE("The clock runs on for an absent mover while another player is there") {
    Gathering table({.turn_seconds = 60});
    table.start_with(2);
    FakeClient& other = table.opponent();
    table.mover().close();
    table.server.pass(60s);
    CHECK(&table.mover() == &other);
}

TEST_CASE("Everyone leaves in mid-turn and comes back next week to the same dice, turn and time") {
    Gathering table({.turn_seconds = 300});
    table.start_with(2);
    FakeClient& player = table.mover();
    table.move(player, roll);
    const Json before = player.view()->turn();
    table.server.pass(100s);
    table.client(0).close();
    table.client(1).close();
    table.server.pass(1s);

    SECTION("the room was unloaded") {
        table.server.pass(a_week);
    }
    SECTION("a spectator stayed") {
        const FakeClient& spectator = table.watch();
        table.server.pass(a_week);
        CHECK(spectator.view()->turn().at("deadline").is_null());
    }
    SECTION("the server was restarted") {
        table.server.restart_after(a_week);
    }
    const FakeClient& back = table.resume(player);
    CHECK(back.view()->turn().at("step") == before.at("step"));
    CHECK(back.view()->turn().at("dice") == before.at("dice"));
    CHECK(table.time_left(back) == 200s);
}

TEST_CASE("A crash in the last second of a turn costs nobody that turn") {
    Gathering table({.turn_seconds = 60});
    table.start_with(2);
    table.server.pass(59s);
    table.server.restart_after(1h);
    CHECK(table.time_left(table.resume(table.client(0))) == 60s);
    CHECK(table.stored_game().moves.empty());
}

TEST_CASE("Whoever comes back to a clock that had nearly run out gets 30 seconds") {
    Gathering table({.turn_seconds = 60});
    table.start_with(2);
    table.server.pass(59s);
    table.client(0).close();
    table.client(1).close();
    CHECK(table.time_left(table.resume(table.client(0))) == 30s);
}

TEST_CASE("A room leaves memory a minute after its last connection, and loads again with its chat") {
    Gathering table;
    FakeClient& ada = table.join("Ada");
    table.say(ada, {{"type", "chat"}, {"text", "Anyone?"}});
    table.server.pass(1h);
    ada.close();

    table.server.pass(60s - 1ms);
    CHECK(table.server.directory().rooms_in_memory() == 1);
    table.server.pass(1ms);
    CHECK(table.server.directory().rooms_in_memory() == 0);
    CHECK(table.resume(ada).take_messages().at(0)->at("chat").at(0).at("text") == "Anyone?");
}

TEST_CASE("Expiry keeps being asked for, and spares a room in use") {
    Gathering table({}, {.retention = 30 * 24h});
    table.join("Ada");
    table.server.pass(a_week);

    const rooms::Expiry& expiry = table.server.store().latest_expiry();
    CHECK(expiry.unstarted_before == table.server.clock().now() - a_week);
    CHECK(expiry.all_before == table.server.clock().now() - 30 * 24h);
    CHECK(expiry.spared == std::vector{table.code});
}

TEST_CASE("A disk that takes five seconds for each write pauses the clock once") {
    Gathering room({.turn_seconds = 60});
    room.start_with(2);
    FakeClient& mover = room.mover();
    mover.say(Gathering::at_step(mover, roll).dump());
    for (int write = 0; write < 4; ++write) {
        const rooms::Time written = room.server.clock().now() + 5s;
        while (room.server.clock().ring_next(written)) {
        }
        room.server.store().step();
        room.server.store().step();
    }
    CHECK(news(mover) == "storage failed, rolled, clock, storage ok, clock");
}

TEST_CASE("After the calendar is set, `pong` and the deadline follow it, and the turn is as long as before") {
    Gathering room({.turn_seconds = 60});
    room.start_with(2);
    FakeClient& mover = room.mover();
    const rooms::Duration correction = GENERATE(24h, -24h);
    room.server.clock().move_calendar(correction);
    room.say(mover, {{"type", "ping"}});
    CHECK(mover.take_messages().back()->at("now") == room.server.clock().date().time_since_epoch().count());
    CHECK(room.time_left(mover) == correction + 60s);
    room.server.pass(59s);
    CHECK(news(mover).empty());
    room.server.pass(1s);
    CHECK(news(mover).contains("scored by clock"));
}

}  // namespace pasch::tests
