#include "rooms/calls.hpp"
#include "rooms/gathering.hpp"
#include "support/catch.hpp"

namespace pasch::tests {
namespace {

using namespace std::chrono_literals;

Json device(const std::string& endpoint) {
    return {{"type", "notify"}, {"push", {{"endpoint", endpoint}, {"keys", {{"p256dh", "p"}, {"auth", "a"}}}}}};
}

const Json look = {{"type", "ping"}, {"looking", true}};

/// A slow game of two, in which the one who has to wait has a device.
class Subscribed : public Gathering {
public:
    Subscribed() : Gathering({.turn_seconds = 86'400, .pace = rules::Pace::slow}) {
        start_with(2);
        first = &mover();
        second = &opponent();
        say(*second, device("https:second"));
        second->take_messages();
    }

    void play_turn(FakeClient& client) {
        move(client, roll);
        move(client, fill_chance);
    }

    /// What is sent within this time: "turn https:second, …".
    std::string sent(rooms::Duration within = 0s) {
        server.pass(within);
        std::string text;
        for (const auto& [notice, to, tracking] : server.notice_sender().take())
            text += (text.empty() ? "" : ", ") + std::string(protocol::name_of(notice.kind)) + " " + to.address;
        return text;
    }

    FakeClient* first = nullptr;
    FakeClient* second = nullptr;
};

TEST_CASE("A turn is announced once it is stored, and its reminder once, across a restart", "[notices]") {
    Subscribed table;
    table.move(*table.first, roll);
    table.server.store().set_disk(FakeStore::Disk::hanging);
    table.move(*table.first, fill_chance);
    CHECK(table.sent(3s).empty());
    table.server.store().set_disk(FakeStore::Disk::sound);
    CHECK(table.sent() == "turn https:second");

    table.server.restart_after(1h);
    CHECK(table.sent(18h - 1min).empty());
    table.server.pass(2min);
    const auto reminders = table.server.notice_sender().take();
    REQUIRE(reminders.size() == 1);
    CHECK(reminders[0].notice.kind == rooms::NoticeKind::reminder);
    CHECK(reminders[0].notice.time_left == 6h);
    table.server.restart_after(1h);
    CHECK(table.sent(5h).empty());
}

TEST_CASE("A notice is held back only for someone who is really looking", "[notices]") {
    Subscribed table;
    table.say(*table.second, look);
    SECTION("who takes their turn gets none") {
        table.play_turn(*table.first);
        CHECK(table.sent(10s).empty());
        table.move(*table.second, roll);
        CHECK(table.sent(1h).empty());
    }
    SECTION("who goes on looking gets no other news") {
        table.say(table.client(0), {{"type", "end_game"}});
        table.say(*table.second, look);
        CHECK(table.sent(1h).empty());
    }
    SECTION("who walks away from an open page is called once it notices") {
        table.play_turn(*table.first);
        for (int ping = 0; ping < 12; ++ping) {
            CHECK(table.sent(10s).empty());
            table.say(*table.second, look);
        }
        table.say(*table.second, {{"type", "ping"}, {"looking", false}});
        table.server.pass(0s);
        const auto calls = table.server.notice_sender().take();
        REQUIRE(calls.size() == 1);
        CHECK(calls[0].notice.time_left == 24h - 2min);
    }
    SECTION("a phone that has gone dark gets it a little later") {
        table.play_turn(*table.first);
        CHECK(table.sent(19s).empty());
        CHECK(table.sent(1s) == "turn https:second");
    }
    SECTION("a connection that drops gets it at once") {
        table.play_turn(*table.first);
        table.second->close();
        CHECK(table.sent() == "turn https:second");
    }
    SECTION("who has looked away gets it at once") {
        table.say(*table.second, {{"type", "ping"}, {"looking", false}});
        table.play_turn(*table.first);
        CHECK(table.sent() == "turn https:second");
    }
}

TEST_CASE("Each pause and each resume calls, and a flood of them ends in one late call", "[notices]") {
    Subscribed table;
    table.play_turn(*table.first);
    table.sent();
    const auto switch_pause = [&](bool paused) {
        table.say(*table.first, {{"type", "pause"}, {"paused", paused}});
        return table.sent();
    };
    for (int round = 0; round < 3; ++round) {
        CHECK(switch_pause(true) == "paused https:second");
        CHECK(switch_pause(true).empty());
        CHECK(switch_pause(false) == "turn https:second");
    }
    CHECK(switch_pause(true) == "paused https:second");
    CHECK(switch_pause(false) == "withdrawn https:second");
    for (int round = 1; round <= 100; ++round)
        CHECK(switch_pause(round % 2 == 1).empty());
    CHECK(table.sent(10min) == "turn https:second");
}

TEST_CASE("Whoever pauses or takes an entry back is not told of it", "[notices]") {
    Subscribed table;
    table.play_turn(*table.first);
    table.sent();
    table.play_turn(*table.second);
    table.move(*table.second, {{"type", "takeback"}});
    table.say(*table.second, {{"type", "pause"}});
    CHECK(table.sent(1h).empty());
}

TEST_CASE("A call outlasts a crash until a service has taken it, and is dropped once it is not owed", "[notices]") {
    Subscribed table;
    table.server.notice_sender().is_down = true;
    table.play_turn(*table.first);
    CHECK(table.sent(1min).empty());
    SECTION("a crash") {
        table.server.restart_after(1h);
        table.server.notice_sender().is_down = false;
        CHECK(table.sent() == "turn https:second");
        CHECK(table.server.directory().rooms_in_memory() == 0);
        table.server.restart_after(1h);
        CHECK(table.sent(1h).empty());
        return;
    }
    SECTION("a move") {
        table.play_turn(*table.second);
    }
    SECTION("an unsubscription") {
        table.say(*table.second, {{"type", "notify"}, {"unsubscribe", "https:second"}});
    }
    SECTION("leaving") {
        table.say(*table.second, {{"type", "leave"}});
    }
    SECTION("a deletion") {
        table.say(table.client(0), {{"type", "delete_room"}});
    }
    table.server.notice_sender().is_down = false;
    CHECK(table.sent(1h).empty());
}

TEST_CASE("A call is withdrawn once its player has acted on another device, or the table is gone", "[notices]") {
    Subscribed table;
    FakeClient& laptop =
        table.connect({{"type", "join"}, {"token", table.second->token()}, {"new_token", std::string(32, 'd')}});
    table.play_turn(*table.first);
    CHECK(table.sent() == "turn https:second");
    std::string expected = "withdrawn https:second";
    SECTION("a move, once it is stored") {
        table.move(laptop, roll);
        table.server.store().set_disk(FakeStore::Disk::hanging);
        table.move(laptop, fill_chance);
        CHECK(table.sent(3s).empty());
        table.server.store().set_disk(FakeStore::Disk::sound);
    }
    SECTION("a move after a restart") {
        table.server.restart_after(1s);
        table.play_turn(table.resume(laptop));
    }
    SECTION("leaving") {
        table.say(laptop, {{"type", "leave"}});
    }
    SECTION("a deletion") {
        table.say(table.client(0), {{"type", "delete_room"}});
    }
    SECTION("but not by a push to the browser that has moved") {
        table.play_turn(*table.second);
        expected = "";
    }
    CHECK(table.sent(1h) == expected);
}

TEST_CASE("A turn that comes back from a stand-in is called again", "[notices]") {
    Gathering table({.turn_seconds = 86'400, .turn_order = rules::TurnOrder::together, .pace = rules::Pace::slow});
    table.start_with(2);
    table.say(table.client(1), device("https:ben"));
    table.client(1).close();
    for (const bool paused : {true, false})
        table.say(table.client(0), {{"type", "pause"}, {"paused", paused}});
    for (const Json& level : {Json("easy"), Json()}) {
        table.server.pass(0s);
        table.server.notice_sender().take();
        table.say(table.client(0), {{"type", "stand_in"}, {"player", "p2"}, {"level", level}});
    }
    table.server.pass(0s);
    const auto calls = table.server.notice_sender().take();
    REQUIRE(calls.size() == 1);
    CHECK(calls[0].notice.kind == rooms::NoticeKind::turn);
}

TEST_CASE("On ntfy each call is one of its own, and clears the one before", "[notices]") {
    Subscribed table;
    table.say(*table.second, {{"type", "notify"}, {"ntfy", true}, {"unsubscribe", "https:second"}});
    table.play_turn(*table.first);
    table.server.pass(19h);
    table.play_turn(*table.second);
    table.server.pass(0s);
    const auto sent = table.server.notice_sender().take();
    std::vector<rooms::NoticeKind> kinds;
    kinds.reserve(sent.size());
    for (const auto& delivery : sent)
        kinds.push_back(delivery.notice.kind);
    using enum rooms::NoticeKind;
    REQUIRE(kinds == std::vector{turn, reminder, withdrawn, withdrawn});
    CHECK(sent[0].notice.call != sent[1].notice.call);
    CHECK(sent[2].notice.call == sent[0].notice.call);
    CHECK(sent[3].notice.call == sent[1].notice.call);
}

TEST_CASE("A subscription of an earlier release is called to a turn, but hears of nothing that is past", "[notices]") {
    const rooms::Situation waits{.game = 3};
    CHECK(call_for({}, rooms::Situation{.game = 3, .turn = 0}) == rooms::NoticeKind::turn);
    CHECK(!call_for({}, waits));
    CHECK(!call_for({}, rooms::Situation{.game = 3, .is_over = true}));
    CHECK(call_for({.told = rooms::Situation{.game = 2}}, waits) == rooms::NoticeKind::started);
}

TEST_CASE("Nothing replaces the news that a game has paused itself, until someone's move ends that", "[notices]") {
    Gathering table({.turn_seconds = 86'400, .turn_order = rules::TurnOrder::together, .pace = rules::Pace::slow});
    table.start_with(2);
    table.say(table.client(1), device("https:ben"));
    table.server.pass(std::chrono::weeks(1));
    CHECK(table.server.notice_sender().take().back().notice.kind == rooms::NoticeKind::paused);

    table.move(table.client(0), roll);
    table.server.pass(0s);
    const auto calls = table.server.notice_sender().take();
    REQUIRE(calls.size() == 1);
    CHECK(calls[0].notice.time_left == 24h);
}

TEST_CASE("In a restored room the turn begins anew, and its player is told", "[notices]") {
    Subscribed table;
    table.play_turn(*table.first);
    table.server.pass(23h);
    table.sent();
    table.server.store().data_of(table.code).alarm = rooms::at_once;
    table.server.store().data_of(table.code).comeback.emplace();
    table.server.restart_after(1s);
    CHECK(table.sent(1s) == "turn https:second");
    CHECK(table.time_left(table.watch()) > 24h - 3s);
}

TEST_CASE("A player is nudged once a turn, whatever happens to the server", "[notices]") {
    Subscribed table;
    table.play_turn(*table.first);
    table.sent();
    table.say(*table.first, {{"type", "nudge"}});
    CHECK(table.sent() == "nudge https:second");

    table.server.restart_after(1s);
    FakeClient& first = table.resume(*table.first);
    CHECK(first.view()->turn().at("nudged") == true);
    first.take_messages();
    table.say(first, {{"type", "nudge"}});
    CHECK(news(first) == "error illegal_move");

    table.play_turn(table.resume(*table.second));
    table.say(first, {{"type", "nudge"}});
    CHECK(news(first).ends_with("error bad_player"));
    CHECK(!first.view()->turn().contains("nudged"));
}

TEST_CASE("Members hear of a new knock, and players of a game's end and start", "[notices]") {
    Subscribed table;
    const Json knock = {{"type", "knock"}, {"name", "Cem"}, {"new_token", std::string(32, 'c')}};
    FakeClient& cem = table.connect(knock);
    CHECK(table.sent() == "knock https:second");
    table.say(cem, knock);
    CHECK(table.sent().empty());

    table.say(table.client(0), {{"type", "end_game"}});
    CHECK(table.sent() == "ended https:second");
    table.say(*table.first, device("https:first"));
    table.say(table.client(0), {{"type", "rematch"}});
    table.say(table.client(0), {{"type", "start"}});
    const std::string sent = table.sent();
    CHECK(sent.contains("turn https:second"));
    CHECK(sent.contains("started https:first"));
}

TEST_CASE("A flood of knocks rings once a minute", "[notices]") {
    Subscribed table;
    const auto knock = [&](char digit) {
        table.connect({{"type", "knock"}, {"name", "Cem"}, {"new_token", std::string(32, digit)}});
    };
    knock('1');
    CHECK(table.sent(59s) == "knock https:second");
    knock('2');
    CHECK(table.sent(1s).empty());
    knock('3');
    CHECK(table.sent() == "knock https:second");
}

TEST_CASE("A person hears of a device that someone else has let in, even while one of theirs looks", "[notices]") {
    Subscribed table;
    const Json name = table.second->view()->player(table.second->player()).at("name");
    table.connect({{"type", "knock"}, {"name", name}, {"new_token", std::string(32, 'c')}});
    table.say(*table.second, look);
    table.say(*table.first,
              {{"type", "admit"}, {"knock", table.first->view()->room().at("knocks").at(0).at("knock")}, {"ok", true}});
    CHECK(table.sent() == "device https:second");
    CHECK(news(*table.second).ends_with("admitted ok, devices"));
}

TEST_CASE("Nothing that an unconfirmed device or its sponsor sends keeps a notice from the person", "[notices]") {
    Subscribed table;
    FakeClient& guest = table.client(1);
    FakeClient& owner = table.client(0);
    table.say(owner, device("https:owner"));
    if (&table.mover() != &owner) table.play_turn(guest);
    const std::string token(32, 'c');
    table.connect({{"type", "knock"}, {"name", "Player 1"}, {"new_token", token}});
    table.sent();

    guest.say(
        Json{{"type", "admit"}, {"knock", guest.view()->room().at("knocks").at(0).at("knock")}, {"ok", true}}.dump());
    guest.say(R"({"type":"nudge"})");
    table.say(table.connect({{"type", "join"}, {"token", token}}), look);
    const std::string sent = table.sent();
    CHECK(sent.contains("device https:owner"));
    CHECK(sent.contains("nudge https:owner"));
}

TEST_CASE("A device keeps its five latest subscriptions, until they end or it is removed", "[notices]") {
    Subscribed table;
    const Json test = {{"type", "notify"}, {"test", true}};
    FakeClient& guest = table.client(1);
    for (const char number : std::string("1234566"))
        table.say(guest, device(std::string("https:") + number));
    table.say(guest, {{"type", "notify"}, {"unsubscribe", "https:3"}});
    table.server.directory().forget(table.code, {.address = "https:4"});
    table.say(guest, test);
    CHECK(table.sent() == "test https:2, test https:5, test https:6");

    guest.take_messages();
    table.say(guest, device("http://elsewhere"));
    CHECK(news(guest) == "error bad_subscription");

    guest.close();
    table.say(table.client(0), {{"type", "remove"}, {"player", "p2"}});
    CHECK(table.server.store().data_of(table.code).people.at(rooms::PlayerId{2}).devices.empty());
}

}  // namespace
}  // namespace pasch::tests
