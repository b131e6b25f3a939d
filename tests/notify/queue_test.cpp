#include "notify/queue.hpp"

#include <fmt/format.h>

#include "notify/failure_log.hpp"
#include "support/catch.hpp"

namespace pasch::tests {
namespace {

using namespace notify;
using namespace std::chrono_literals;
using rooms::NoticeKind;

constexpr Instant outset(1h);

Delivery delivery_to(std::string device, std::string service = "one", int room = 0) {
    return {.notice = {.room = rooms::RoomCode::parse(fmt::format("{:08}", room)).value()},
            .subscription = {.address = std::move(device)},
            .destination = {.service = std::move(service)}};
}

Delivery delivery_of(NoticeKind kind, std::optional<protocol::Duration> time_left = {}) {
    Delivery delivery = delivery_to("phone");
    delivery.notice.kind = kind;
    delivery.notice.time_left = time_left;
    return delivery;
}

int take_all(Queue& queue, Instant now) {
    int taken = 0;
    while (queue.take(now))
        ++taken;
    return taken;
}

TEST_CASE("news replaces only its like from the same room, and no call") {
    Queue queue;
    for (const NoticeKind kind : {NoticeKind::turn, NoticeKind::knock, NoticeKind::device, NoticeKind::knock})
        queue.add(delivery_of(kind), outset);
    CHECK(queue.size() == 3);
    Delivery elsewhere = delivery_to("phone", "one", 1);
    elsewhere.notice.kind = NoticeKind::knock;
    queue.add(elsewhere, outset);
    CHECK(queue.size() == 4);
    CHECK(queue.take(outset).value().notice.kind == NoticeKind::turn);
}

TEST_CASE("a withdrawal that waits never follows the call that it would hit") {
    const auto channel = GENERATE(protocol::Channel::push, protocol::Channel::ntfy);
    const auto named = [&](NoticeKind kind, const char* call) {
        Delivery delivery = delivery_of(kind);
        delivery.subscription.channel = channel;
        delivery.notice.call = call;
        return delivery;
    };
    Queue queue;
    queue.add(named(NoticeKind::withdrawn, "first"), outset);
    const Delivery withdrawal = queue.take(outset).value();
    queue.add(named(NoticeKind::turn, "second"), outset);
    CHECK(queue.finish(withdrawal, {SendStatus::failed}, outset) == (channel == protocol::Channel::ntfy));
}

TEST_CASE("test notices cannot fill a service's queue") {
    Queue queue;
    for (int device = 0; device < 3000; ++device) {
        Delivery test = delivery_to(std::to_string(device));
        test.notice.kind = NoticeKind::test;
        queue.add(test, outset);
    }
    CHECK(queue.size() == 50);
    CHECK(queue.add(delivery_of(NoticeKind::turn), outset));
}

TEST_CASE("a call that is taken back is not tried again, and the next keeps to its wait") {
    Queue queue;
    auto owed = std::make_shared<char>();
    Delivery call = delivery_of(NoticeKind::turn);
    call.tracking.while_alive = owed;
    queue.add(call, outset);
    const Delivery older = queue.take(outset).value();
    queue.add(call, outset);
    owed.reset();
    queue.add(delivery_of(NoticeKind::ended), outset);
    CHECK_FALSE(queue.take(outset + 5s));

    queue.finish(older, {SendStatus::throttled, 60s}, outset + 5s);
    CHECK(queue.size() == 1);
    CHECK_FALSE(queue.take(outset + 64s));
    CHECK(queue.take(outset + 65s).value().notice.kind == NoticeKind::ended);
}

TEST_CASE("a subscription gets a notice a second at first, and four a minute in the long run") {
    Queue queue;
    std::vector<Instant::duration> times;
    for (Instant now = outset; now < outset + 10min; now += 250ms) {
        queue.add(delivery_of(NoticeKind::test), now);
        if (const auto delivery = queue.take(now)) {
            times.push_back(now - outset);
            queue.finish(*delivery, {SendStatus::delivered}, now);
        }
    }
    CHECK(times.at(1) == 1s);
    CHECK(times.at(19) == 19s);
    CHECK(times.back() - times.at(times.size() - 2) == 15s);
    CHECK(times.size() == 59);
}

TEST_CASE("failures are tried again after ever longer waits, and then given up") {
    Queue queue;
    queue.add(delivery_to("phone"), outset);
    std::vector<std::int64_t> waits;
    Instant now = outset;
    while (const auto delivery = queue.take(now)) {
        queue.finish(*delivery, {SendStatus::failed}, now);
        const std::optional<Instant> due = queue.next_due();
        if (!due) break;
        waits.push_back((*due - now) / 1s);
        now = *due;
    }
    CHECK(waits == std::vector<std::int64_t>{1, 4, 16, 64, 256, 1024, 4096});
    CHECK(queue.size() == 0);
}

TEST_CASE("what is delivered, refused or gone is not tried again") {
    Queue queue;
    queue.add(delivery_to("phone"), outset);
    queue.finish(queue.take(outset).value(), {GENERATE(SendStatus::delivered, SendStatus::refused, SendStatus::gone)},
                 outset);
    CHECK(queue.size() == 0);
    CHECK_FALSE(queue.is_sending());
}

TEST_CASE("one subscriber's trouble holds up its service briefly or not at all, and never another service") {
    const SendStatus verdict = GENERATE(SendStatus::throttled, SendStatus::failed);
    Queue queue;
    queue.add(delivery_to("junk"), outset);
    queue.finish(queue.take(outset).value(), {verdict, 1h}, outset);
    queue.add(delivery_to("neighbour"), outset);
    queue.add(delivery_to("stranger", "other"), outset);
    CHECK(take_all(queue, outset + 9s) == (verdict == SendStatus::throttled ? 1 : 2));
    take_all(queue, outset + 10s);
    CHECK(queue.size() == 1);
    CHECK(queue.next_due() == outset + 1h);
}

TEST_CASE("a service that hangs fills only its own share of the connections and of the queue") {
    Queue queue;
    for (int device = 0; device < 2000; ++device)
        REQUIRE(queue.add(delivery_to(std::to_string(device)), outset));
    CHECK_FALSE(queue.add(delivery_to("one too many"), outset));
    CHECK(take_all(queue, outset) == 4);
    CHECK_FALSE(queue.next_due());

    for (int service = 0; service < 20; ++service)
        CHECK(queue.add(delivery_to(fmt::format("at {}", service), std::to_string(service)), outset));
    CHECK(take_all(queue, outset) == 12);
}

TEST_CASE("one subscription cannot fill its service's queue") {
    Queue queue;
    for (int room = 0; room < 60; ++room)
        queue.add(delivery_to("phone", "one", room), outset);
    CHECK(queue.size() == 50);
}

TEST_CASE("time runs while a notice waits") {
    Queue queue;
    queue.add(delivery_of(NoticeKind::turn, 60s), outset);
    const Delivery first = queue.take(outset + 20s).value();
    CHECK(first.notice.time_left == 40s);
    queue.finish(first, {SendStatus::failed}, outset + 25s);
    const Delivery second = queue.take(outset + 30s).value();
    CHECK(second.notice.time_left == 30s);
    queue.finish(second, {SendStatus::failed}, outset + 30s);
    CHECK_FALSE(queue.take(outset + 70s).value().notice.time_left);
}

TEST_CASE("an answer's status and Retry-After decide what follows") {
    const std::chrono::sys_seconds now = std::chrono::sys_days(std::chrono::year(2030) / 1 / 1);
    const auto verdict = [&](int status) { return result_of({status}, protocol::Channel::push, now).status; };
    CHECK(verdict(201) == SendStatus::delivered);
    CHECK(verdict(404) == SendStatus::gone);
    CHECK(verdict(410) == SendStatus::gone);
    CHECK(verdict(307) == SendStatus::refused);
    CHECK(verdict(403) == SendStatus::refused);
    CHECK(verdict(406) == SendStatus::throttled);
    CHECK(verdict(429) == SendStatus::throttled);
    CHECK(verdict(503) == SendStatus::failed);
    CHECK(verdict(0) == SendStatus::failed);
    CHECK(result_of({404}, protocol::Channel::ntfy, now).status == SendStatus::refused);

    const auto wait = [&](const char* text) {
        return result_of({429, text}, protocol::Channel::push, now).retry_after;
    };
    CHECK(wait("120") == 120s);
    CHECK(wait("Tue, 01 Jan 2030 00:05:00 GMT") == 5min);
    CHECK(wait("999999999") == 1h);
    for (const char* const text : {"", "-5", "soon", "Mon, 01 Jan 2001 00:00:00 GMT"})
        CHECK(wait(text) == 0s);
}

TEST_CASE("the log gets three lines a minute for a service, and then the count of the rest") {
    FailureLog log;
    CHECK(log.note("one", "a", outset) == "A notice did not reach one: a.");
    CHECK_FALSE(log.note("one", "a", outset));
    CHECK(log.note("one", "b", outset));
    CHECK(log.note("one", "c", outset));
    CHECK_FALSE(log.note("one", "d", outset));
    CHECK_FALSE(log.note("one", "e", outset + 59s));
    CHECK(log.note("other", "a", outset));
    CHECK(log.note("one", "a", outset + 1min).value().ends_with("line: 2."));
}

}  // namespace
}  // namespace pasch::tests
