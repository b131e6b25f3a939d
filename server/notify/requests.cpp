#include "notify/requests.hpp"

#include <array>
#include <stdexcept>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <sodium.h>

#include "notify/push/encryption.hpp"
#include "notify/wording.hpp"
#include "protocol/wire/json_writer.hpp"

namespace pasch::notify {
namespace {

/// What the page's service worker gets.
struct PushPayload {
    std::string room{};
    rooms::NoticeKind kind{};
    bool your_turn = false;
    std::string title{};
    std::string body{};
};
PASCH_DESCRIBE(PushPayload, (), (room, kind, your_turn, title, body))

struct NtfyMessage {
    std::string topic{};
    std::string sequence_id{};
    std::string title{};
    std::string message{};
    std::string click{};
    int priority = 0;
};
PASCH_DESCRIBE(NtfyMessage, (), (topic, title, message), (sequence_id, click, priority))

/// Apple insists on a contact, and refuses one that is private. So a server at home names a placeholder.
std::string contact_for(const Options& options) {
    return options.is_public && options.public_url.starts_with("https://") ? options.public_url
                                                                           : "mailto:pasch@example.org";
}

/// How long a push service keeps the notice for a device that is off.
std::chrono::seconds time_to_live(const rooms::Notice& notice) {
    constexpr std::chrono::seconds shortest = std::chrono::minutes(1);
    constexpr std::chrono::seconds longest = std::chrono::weeks(1);
    if (notice.kind == rooms::NoticeKind::test) return shortest;
    if (notice.kind == rooms::NoticeKind::daily) return std::chrono::hours(6);
    if (!notice.time_left) return longest;
    return std::clamp(std::chrono::ceil<std::chrono::seconds>(*notice.time_left), shortest, longest);
}

/// High urgency wakes a phone that saves its battery. A withdrawal has it too, or the next call could overtake it.
bool is_urgent(const rooms::Notice& notice) {
    return notice.kind != rooms::NoticeKind::ended && notice.kind != rooms::NoticeKind::paused &&
           notice.kind != rooms::NoticeKind::daily;
}

/// Even in JSON, ntfy decodes `=?utf-8?q?…?=` and makes a line break of `\n`. An invisible word joiner prevents both.
std::string literal_for_ntfy(std::string text) {
    boost::replace_all(text, "=?", "=\u2060?");
    boost::replace_all(text, "\\n", "\\\u2060n");
    return text;
}

}  // namespace

std::string keyed_name(const protocol::Bytes32& push_secret, std::string_view subject) {
    protocol::Bytes32 key{};
    crypto_kdf_derive_from_key(key.data(), key.size(), 1, "notices_", push_secret.data());
    std::array<std::uint8_t, 24> hash{};  // The 32 characters that a `Topic` may have.
    crypto_generichash(hash.data(), hash.size(), bytes_of(subject).data(), subject.size(), key.data(), key.size());
    return to_base64url(hash);
}

RequestWriter::RequestWriter(const Options& options, const protocol::Bytes32& push_secret)
    : public_url_(options.public_url),
      ntfy_token_(options.ntfy_token),
      push_secret_(push_secret),
      vapid_(push_secret, contact_for(options)) {}

http_client::Request RequestWriter::write(const Delivery& delivery, std::chrono::sys_seconds now) {
    return delivery.subscription.channel == protocol::Channel::push ? for_push(delivery, now) : for_ntfy(delivery);
}

http_client::Request RequestWriter::for_push(const Delivery& delivery, std::chrono::sys_seconds now) {
    const std::optional<BrowserKeys> keys = keys_of(delivery.subscription);
    if (!keys) throw std::invalid_argument("the subscription's keys are bad");

    const rooms::Notice& notice = delivery.notice;
    const Wording wording = word(notice, delivery.subscription.language);
    const std::string payload =
        protocol::encode(PushPayload{notice.room.text(), notice.kind, notice.is_own_turn, wording.title, wording.body});
    const Bytes body = encrypt(payload, *keys);

    http_client::Request request{.target = delivery.destination.target, .body = {body.begin(), body.end()}};
    request.headers = {
        {"Authorization", vapid_.authorization(request.target.origin.text(), now)},
        {"Content-Type", "application/octet-stream"},
        {"Content-Encoding", "aes128gcm"},
        {"TTL", std::to_string(time_to_live(notice).count())},
        {"Urgency", is_urgent(notice) ? "high" : "normal"},
    };
    // A topic differs for each subscription, so it does not reveal who plays with whom. News replaces
    // nothing.
    const bool is_news = notice.kind == rooms::NoticeKind::knock || notice.kind == rooms::NoticeKind::device ||
                         notice.kind == rooms::NoticeKind::daily;
    if (delivery.destination.takes_topic && !is_news) {
        const std::string_view series = notice.kind == rooms::NoticeKind::test ? "test" : "calls";
        const std::string subject = fmt::format("{} {} {}", series, notice.room.text(), delivery.subscription.address);
        request.headers.emplace_back("Topic", keyed_name(push_secret_, subject));
    }
    return request;
}

/// Each call is a sequence of its own, since ntfy's app for Android updates one without a sound.
http_client::Request RequestWriter::for_ntfy(const Delivery& delivery) const {
    constexpr int priority_that_wakes = 4;
    const rooms::Notice& notice = delivery.notice;
    const std::string& topic = delivery.subscription.address;
    const std::string sequence =
        notice.call.empty() ? "" : keyed_name(push_secret_, fmt::format("call {} {}", notice.call, topic));

    http_client::Request request{.target = delivery.destination.target};
    if (!ntfy_token_.empty()) request.headers.emplace_back("Authorization", "Bearer " + ntfy_token_);
    if (notice.kind == rooms::NoticeKind::withdrawn) {
        request.is_put = true;
        request.target.path += fmt::format("{}/{}/clear", topic, sequence);
        return request;
    }
    const Wording wording = word(notice, delivery.subscription.language);
    const bool wakes = is_call_to_move(notice.kind) || notice.kind == rooms::NoticeKind::test;
    const std::string_view query = notice.kind == rooms::NoticeKind::daily ? "?daily" : "";
    request.headers.emplace_back("Content-Type", "application/json");
    request.body = protocol::encode(NtfyMessage{
        .topic = topic,
        .sequence_id = sequence,
        .title = literal_for_ntfy(wording.title),
        .message = literal_for_ntfy(wording.body),
        .click = public_url_.empty() ? "" : fmt::format("{}/r/{}{}", public_url_, notice.room.text(), query),
        .priority = wakes ? priority_that_wakes : 0});
    return request;
}

}  // namespace pasch::notify
