#include "notify/wording.hpp"

#include <set>

#include <boost/describe/enumerators.hpp>
#include <boost/mp11/algorithm.hpp>

#include "notify/requests.hpp"
#include "support/catch.hpp"

namespace pasch::tests {
namespace {

using namespace notify;
using namespace std::chrono_literals;
using protocol::Language;
using rooms::NoticeKind;

rooms::Notice notice_of(NoticeKind kind, std::vector<std::string> names = {}) {
    return {.room = rooms::RoomCode::parse("K7M2QX4P").value(), .kind = kind, .names = std::move(names)};
}

std::string told(const rooms::Notice& notice, Language language = Language::en) {
    const Wording wording = word(notice, language);
    return wording.title + " | " + wording.body;
}

std::vector<NoticeKind> all_notice_kinds() {
    std::vector<NoticeKind> kinds;
    boost::mp11::mp_for_each<boost::describe::describe_enumerators<NoticeKind>>(
        [&](auto kind) { kinds.push_back(kind.value); });
    return kinds;
}

TEST_CASE("every kind has a title of its own and a body in each language") {
    std::set<std::string> titles;
    for (const NoticeKind kind : all_notice_kinds()) {
        for (const Language language : {Language::en, Language::de}) {
            const Wording wording = word(notice_of(kind), language);
            CHECK(titles.insert(wording.title).second);
            CHECK_FALSE(wording.title.empty());
            CHECK_FALSE(wording.body.empty());
        }
    }
}

TEST_CASE("a notice names the table, or else the other players") {
    rooms::Notice notice = notice_of(NoticeKind::turn, {"Ben", "Cem"});
    notice.is_own_turn = true;
    notice.time_left = 72h;
    CHECK(told(notice) == "Your turn | With Ben and Cem · 3 days left");
    notice.room_name = "Sonntag";
    CHECK(told(notice, Language::de) == "Du bist dran | Sonntag · Noch 3 Tage");
    notice.kind = NoticeKind::started;
    CHECK(told(notice) == "The game has started | Sonntag · Your turn · 3 days left");
}

TEST_CASE("names stay as they are, and a long list is cut") {
    CHECK(told(notice_of(NoticeKind::knock, {"{} {0} %s"})) == "{} {0} %s is at the door | Open the table");
    CHECK(word(notice_of(NoticeKind::ended, {"Ada"}), Language::de).title == "Ada gewinnt!");
    CHECK(word(notice_of(NoticeKind::ended, {"A", "B", "C"}), Language::de).title == "A, B und C gewinnen!");
    CHECK(word(notice_of(NoticeKind::ended, {"A", "B", "C", "D"}), Language::en).title == "A, B, C and others win!");
}

TEST_CASE("time left is rounded down, except just below a whole number") {
    const auto words_for = [](protocol::Duration left) {
        rooms::Notice notice = notice_of(NoticeKind::reminder);
        notice.time_left = left;
        return word(notice, Language::en).body;
    };
    CHECK(words_for(168h - 1s) == "7 days left");
    CHECK(words_for(70h) == "2 days left");
    CHECK(words_for(24h - 1s) == "24 hours left");
    CHECK(words_for(170min) == "2 hours left");
    CHECK(words_for(1h - 5ms) == "60 minutes left");
    CHECK(words_for(90s - 5ms) == "90 seconds left");
    CHECK(words_for(1s) == "A few seconds left");
}

TEST_CASE("the longest names fit into a push") {
    const std::string longest(256, '"');
    const protocol::Subscription subscription{.p256dh = to_base64url(KeyPair::random().public_key()),
                                              .auth = to_base64url(Bytes(16))};
    RequestWriter writer({}, {1});
    for (const NoticeKind kind : all_notice_kinds()) {
        rooms::Notice notice = notice_of(kind, std::vector(1000, longest));
        notice.room_name = longest;
        CHECK(writer.write({notice, subscription}, {}).body.size() <= 4096);
    }
}

TEST_CASE("a push has a topic only where that does no harm") {
    const auto has_topic = [](const char* endpoint, NoticeKind kind = NoticeKind::turn) {
        const protocol::Subscription subscription{.address = endpoint,
                                                  .p256dh = to_base64url(KeyPair::random().public_key()),
                                                  .auth = to_base64url(Bytes(16))};
        const auto request =
            RequestWriter({}, {1}).write({notice_of(kind), subscription, destination_of(subscription, {}).value()}, {});
        return std::ranges::count(request.headers, "Topic", &std::pair<std::string, std::string>::first) > 0;
    };
    CHECK(has_topic("https://updates.push.services.mozilla.com/a"));
    CHECK_FALSE(has_topic("https://updates.push.services.mozilla.com/a", NoticeKind::knock));
    CHECK_FALSE(has_topic("https://fcm.googleapis.com/a"));
    CHECK_FALSE(has_topic("https://jmt17.google.com/a"));
    CHECK_FALSE(has_topic("https://web.push.apple.com/a"));
}

}  // namespace
}  // namespace pasch::tests
