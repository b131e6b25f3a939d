#pragma once

#include <functional>
#include <map>
#include <memory>

#include "notify/dispatcher.hpp"
#include "notify/failure_log.hpp"
#include "protocol/wire/admin.hpp"
#include "protocol/wire/fair_dice.hpp"
#include "rooms/ports/notice_sender.hpp"

namespace pasch::notify {

/// Runs a function on the rooms' thread. It is called from the sender's own, up to the end of the sender's destructor.
using Post = std::function<void(std::function<void()>)>;

/// A push service has said that the subscription is no more.
using OnGone = std::function<void(const rooms::RoomCode&, const protocol::Subscription&)>;

/// Sends notices by Web Push and through ntfy; no other code of the server connects to another machine. It is called
/// from one thread, and starts a thread of its own with the first notice.
class Sender final : public rooms::NoticeSender {
public:
    /// `push_secret` is the private key for VAPID. Browsers' subscriptions hold only while it stays the same.
    Sender(Options options, protocol::Bytes32 push_secret, Post post, OnGone on_gone);

    std::string push_key() override;
    std::optional<std::string> ntfy_url() const override;
    std::string sign_topic(const std::string& topic) const override;
    std::expected<void, std::string> check(const protocol::Subscription& subscription) override;
    void send(const rooms::Notice& notice, const protocol::Subscription& subscription,
              rooms::Tracking tracking) override;

    /// By service.
    const std::map<std::string, protocol::LastAnswer>& last_answers() const { return last_answers_; }

private:
    /// For any thread.
    void report(const Attempt& attempt);

    Options options_;
    protocol::Bytes32 push_secret_;
    Post post_;
    OnGone on_gone_;
    std::string push_key_;
    FailureLog failures_;
    std::map<std::string, protocol::LastAnswer> last_answers_;
    std::unique_ptr<Dispatcher> dispatcher_;
};

}  // namespace pasch::notify
