// The guard is a pure function. Nothing here looks up a name or connects.
#include "notify/destination.hpp"

#include "support/catch.hpp"

namespace pasch::tests {
namespace {

using namespace http_client;
using namespace notify;

auto guarded(std::string endpoint, const Options& options = {}) {
    return destination_of({.channel = protocol::Channel::push, .address = std::move(endpoint)}, options);
}

TEST_CASE("the known push services pass, each under one name") {
    const auto service_of = [](const char* endpoint) { return guarded(endpoint).value().service; };
    CHECK(service_of("https://fcm.googleapis.com/fcm/send/a:b") == "fcm.googleapis.com");
    CHECK(service_of("HTTPS://FCM.googleapis.com:443/wp/a") == "fcm.googleapis.com");
    CHECK(service_of("https://jmt17.google.com/fcm/send/a") == "jmt17.google.com");
    CHECK(service_of("https://updates.push.services.mozilla.com/wpush/v2/a") == "*.push.services.mozilla.com");
    CHECK(service_of("https://web.push.apple.com/a") == "*.push.apple.com");
    CHECK(service_of("https://a.b.notify.windows.com/w/") == "*.notify.windows.com");
}

TEST_CASE("an endpoint's path and query stay as they are") {
    const Target target = guarded("https://wns2.notify.windows.com/w/?token=A%2b%0D%0Ab").value().target;
    CHECK(target.origin.text() == "https://wns2.notify.windows.com");
    CHECK(target.path == "/w/?token=A%2b%0D%0Ab");
    CHECK(guarded("https://fcm.googleapis.com?a").value().target.path == "/?a");
}

TEST_CASE("no other endpoint passes") {
    const std::string endpoint = GENERATE(
        "", "fcm.googleapis.com/a", "//fcm.googleapis.com/a", "https:fcm.googleapis.com/a", "https:///a",
        "http://fcm.googleapis.com/a", "http://fcm.googleapis.com:443/a", "wss://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a", "https://fcm.googleapis.com:65979/a", "https://fcm.googleapis.com:/a",
        "https://user@fcm.googleapis.com/a", "https://fcm.googleapis.com@other.test/a",
        "https://other.test\\@fcm.googleapis.com/a", "https://other.test#.push.apple.com",
        "https://other.test?.push.apple.com", "https://other.test/.push.apple.com",
        "https://other.test%00.push.apple.com/a", "https://other.test%2F.push.apple.com/a",
        "https://fcm.googleapis.com.other.test/a", "https://a.fcm.googleapis.com/a", "https://storage.googleapis.com/a",
        "https://notpush.apple.com/a", "https://push.apple.com/a", "https://.push.apple.com/a",
        "https://*.push.apple.com/a", "https://fcm.googleapis.com/a b", "https://fcm.googleapis.com/a\r\nHost: b",
        "https://localhost/a", "https://127.0.0.1/a", "https://[::1]/a", "https://2130706433/a", "https://192.0.2.1/a");
    CAPTURE(endpoint);
    CHECK_FALSE(guarded(endpoint));
}

TEST_CASE("a browser without push is not told that the operator could help, and Safari gets no withdrawal") {
    CHECK(guarded("https://permanently-removed.invalid/fcm/send/a").error().contains("has no push"));
    CHECK_FALSE(guarded("https://web.push.apple.com/a").value().can_withdraw);
    CHECK(guarded("https://fcm.googleapis.com/a").value().can_withdraw);
}

TEST_CASE("a host that the operator adds passes with its own scheme and port alone") {
    Options options;
    for (const char* const typed : {"Push.test", "other.test:8443", "http://relay:8080/", "[fd00::1]:444"})
        options.push_hosts.push_back(parse_origin(typed).value());

    for (const char* const endpoint :
         {"https://push.test/a", "https://other.test:8443/a", "http://relay:8080/a", "https://[FD00:0::1]:444/a"}) {
        CAPTURE(endpoint);
        CHECK(guarded(endpoint, options));
        CHECK_FALSE(guarded(endpoint));
    }
    for (const char* const endpoint : {"http://push.test/a", "https://push.test:8443/a", "https://a.push.test/a",
                                       "https://other.test/a", "https://relay:8080/a", "http://relay/a"}) {
        CAPTURE(endpoint);
        CHECK_FALSE(guarded(endpoint, options));
    }
    for (const char* const typed : {"", "*.push.test", "push.test/path", "ftp://push.test", "push.test:0", "a@b"})
        CHECK_FALSE(parse_origin(typed));
}

TEST_CASE("a topic goes to the operator's ntfy whatever it says, and an endpoint does not") {
    const protocol::Subscription topic{.channel = protocol::Channel::ntfy, .address = "https://other.test/"};
    CHECK_FALSE(destination_of(topic, {}));

    const Options options{.ntfy = parse_target("http://nas.test:2586/ntfy/")};
    const Target target = destination_of(topic, options).value().target;
    CHECK(target.origin.text() + target.path == "http://nas.test:2586/ntfy/");
    CHECK_FALSE(guarded("http://nas.test:2586/ntfy/", options));
}

}  // namespace
}  // namespace pasch::tests
