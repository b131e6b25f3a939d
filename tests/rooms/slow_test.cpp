#include "rooms/gathering.hpp"
#include "support/catch.hpp"

namespace pasch::tests {
namespace {

using namespace std::chrono_literals;

constexpr rules::HouseRules a_day_a_turn{.turn_seconds = 86'400, .pace = rules::Pace::slow};

/// A started slow game from which everyone has gone.
class SlowGame : public Gathering {
public:
    explicit SlowGame(const rules::HouseRules& rules = a_day_a_turn) : Gathering(rules) {
        start_with(2);
        client(0).close();
        client(1).close();
    }

    std::int64_t entries_by(protocol::Actor actor) {
        return std::ranges::count_if(stored_game().moves, [&](const protocol::LoggedMove& move) {
            return move.by == actor && std::holds_alternative<rules::Scored>(move.event.what);
        });
    }

    std::int64_t timeouts() { return entries_by(protocol::Actor::clock); }
    const rooms::MatchNotes& stored() { return *server.store().data_of(code).checkpoint.match; }
};

TEST_CASE("A slow game's clock runs while its room is out of memory", "[slow]") {
    SlowGame game;
    game.server.pass(24h - 1s);
    CHECK(game.server.directory().rooms_in_memory() == 0);
    CHECK(game.timeouts() == 0);
    game.server.pass(2s);
    CHECK(game.timeouts() == 1);
    CHECK(game.server.directory().rooms_in_memory() == 0);
    CHECK(game.time_left(game.watch()) == 24h - 1s);
}

TEST_CASE("Downtime and a change of the date take nothing from a slow turn", "[slow]") {
    SlowGame game;
    game.server.pass(10h + 7min);
    SECTION("a shutdown keeps the time exactly") {
        game.server.directory().note_uptime();
        game.server.pass(0s);
        game.server.restart_after(std::chrono::weeks(3));
        CHECK(game.time_left(game.watch()) == 14h - 7min);
    }
    SECTION("a crash gives back the time since the last sign of life") {
        game.server.restart_after(std::chrono::weeks(3));
        CHECK(game.time_left(game.watch()) == 14h);
    }
    SECTION("the date jumps") {
        game.server.clock().move_calendar(std::chrono::days(400));
        game.server.pass(1h);
        CHECK(game.time_left(game.watch()) == std::chrono::days(400) + 13h - 7min);
    }
    CHECK(game.timeouts() == 0);
}

TEST_CASE("A slow turn whose deadline passed while the disk hung begins anew", "[slow]") {
    SlowGame game;
    game.server.pass(2min);
    game.server.store().set_disk(FakeStore::Disk::hanging);
    game.server.pass(30h);
    game.server.store().set_disk(FakeStore::Disk::sound);
    game.server.pass(23h);
    CHECK(game.timeouts() == 0);
    game.server.pass(2h);
    CHECK(game.timeouts() == 1);
}

TEST_CASE("A holiday stops the clock until a player resumes, with a whole turn", "[slow]") {
    SlowGame game;
    game.server.pass(20h);
    FakeClient& ben = game.resume(game.client(1));
    game.say(ben, {{"type", "pause"}});
    CHECK(ben.view()->room().at("paused_by") == "p2");
    CHECK(ben.view()->turn().at("deadline").is_null());
    ben.close();
    game.server.pass(std::chrono::weeks(2));
    game.server.restart_after(1h);
    CHECK(game.timeouts() == 0);

    FakeClient& ada = game.resume(game.client(0));
    game.resume(game.client(1));
    game.move(game.mover(), roll);
    CHECK(ada.view()->room().at("paused") == true);
    game.say(ada, {{"type", "pause"}, {"paused", false}});
    CHECK(game.time_left(ada) == 24h);
}

TEST_CASE("Only a player of a running slow game can pause it", "[slow]") {
    Gathering live({.turn_seconds = 60});
    live.start_with(2);
    live.say(live.client(0), {{"type", "pause"}});
    CHECK(news(live.client(0)) == "error illegal_move");

    SlowGame slow;
    FakeClient& newcomer = slow.connect({{"type", "join"}, {"name", "Cem"}, {"next_game", true}});
    newcomer.take_messages();
    slow.say(newcomer, {{"type", "pause"}});
    CHECK(news(newcomer) == "error not_your_turn");
}

TEST_CASE("A slow game pauses itself once everyone has timed out twice in a row", "[slow]") {
    rules::HouseRules rules = a_day_a_turn;
    rules.turn_order = GENERATE(rules::TurnOrder::in_turn, rules::TurnOrder::together);
    SlowGame game(rules);
    game.server.pass(std::chrono::weeks(8));
    CHECK(game.timeouts() == 4);
    CHECK(game.stored().pause == rooms::Pause{rooms::PlayerId::nobody});

    game.resume(game.client(0));
    game.resume(game.client(1));
    FakeClient& mover = game.mover();
    game.move(mover, roll);
    CHECK(mover.view()->room().at("paused") == false);
    CHECK(game.time_left(mover) == 24h);
}

TEST_CASE("A latecomer who stays away does not keep a slow game from pausing itself", "[slow]") {
    Gathering table(a_day_a_turn);
    table.start_with(2);
    table.server.pass(49h);
    FakeClient late(table.server, table.code);
    table.say(late, {{"type", "join"}, {"name", "Cem"}, {"next_game", true}});
    table.say(table.client(0), {{"type", "deal_in"}, {"player", "p3"}});
    table.server.pass(std::chrono::weeks(8));
    CHECK(late.view()->room().at("paused") == true);
    CHECK(late.view()->turn().at("late") == true);
}

TEST_CASE("In a slow game a bot answers with nobody there, also after a crash", "[slow]") {
    Gathering table(a_day_a_turn);
    FakeClient& ada = table.join("Ada");
    table.say(ada, {{"type", "add_bot"}, {"level", "medium"}});
    table.say(ada, {{"type", "start"}});
    table.server.pass(1min);
    table.move(ada, roll);
    table.move(ada, fill_chance);
    const std::size_t moves = table.stored_game().moves.size();
    table.server.restart_after(1h);

    table.server.pass(30s);
    CHECK(table.stored_game().moves.size() >= moves + 2);
    CHECK(table.server.directory().rooms_in_memory() == 0);
    CHECK(table.resume(ada).view()->turn().at("player") == "p1");
}

TEST_CASE("Absence passes no host role at a slow table", "[slow]") {
    SlowGame game;
    FakeClient& ben = game.resume(game.client(1));
    game.server.pass(2h);
    CHECK(ben.view()->room().at("host") == "p1");
}

TEST_CASE("Many alarms that are due at once all ring, and a damaged room holds up none", "[slow]") {
    FakeServer server(1);
    std::vector<rooms::RoomCode> codes;
    for (int room = 0; room < 50; ++room) {
        const rooms::RoomCode& code = codes.emplace_back(server.create_room(a_day_a_turn));
        FakeClient ada(server, code);
        FakeClient ben(server, code);
        ada.say(R"({"type":"join","name":"Ada"})");
        ben.say(R"({"type":"join","name":"Ben"})");
        server.store().finish_work();
        ada.say(R"({"type":"start"})");
    }
    server.pass(2min);
    server.store().data_of(codes.front()).checkpoint.club.ids_so_far = 0;
    server.pass(24h);
    const auto has_moved = [&](const rooms::RoomCode& code) {
        return !server.store().data_of(code).games[0].moves.empty();
    };
    CHECK(std::ranges::count_if(codes, has_moved) == 49);
}

}  // namespace
}  // namespace pasch::tests
