#pragma once

#include <expected>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "protocol/wire/subscription.hpp"
#include "rooms/basics.hpp"

namespace pasch::rooms {

/// Those up to `paused` are calls, which follow from the game; see rooms/calls.hpp. `withdrawn` takes one back.
BOOST_DEFINE_FIXED_ENUM_CLASS(NoticeKind, std::uint8_t, turn, reminder, nudge, started, ended, paused, withdrawn, knock,
                              device, daily, test)

inline bool is_call(NoticeKind kind) {
    return kind <= NoticeKind::paused;
}

inline bool is_call_to_move(NoticeKind kind) {
    return kind <= NoticeKind::nudge;
}

/// What a player who is not looking at the table is told.
struct Notice {
    RoomCode room;
    NoticeKind kind{};
    std::string room_name{};  ///< Empty if it has none.

    /// Who nudges, knocks, let a device in or has played the game of the day, or the winners; for the other kinds, the
    /// first few of the other players.
    std::vector<std::string> names{};
    std::optional<Duration> time_left{};  ///< Of the player's turn, if it is theirs and a clock runs.
    bool is_own_turn = false;

    /// Tells a call from all others, and says which one is withdrawn. It is the same if a call is sent again.
    std::string call{};
};

/// Hears of each try, later and on the rooms' thread. It may be destroyed on any thread.
using OnAnswer = std::function<void(const protocol::ServiceAnswer&, bool is_last)>;

struct Tracking {
    OnAnswer on_answer{};
    std::optional<std::weak_ptr<const void>> while_alive{};  ///< Once this has expired, no further try begins.
};

/// Takes notices out of the server. No call waits for the network.
class NoticeSender {
public:
    virtual ~NoticeSender() = default;

    /// The server's public key for Web Push, in base64url.
    virtual std::string push_key() = 0;

    /// Without a last slash. Nothing unless the operator has set one.
    virtual std::optional<std::string> ntfy_url() const = 0;

    /// A signature that only this server can make.
    virtual std::string sign_topic(const std::string& topic) const = 0;

    /// For a `push` subscription: why nothing could or may be sent to it, as a sentence.
    virtual std::expected<void, std::string> check(const protocol::Subscription& subscription) = 0;

    virtual void send(const Notice& notice, const protocol::Subscription& subscription, Tracking tracking) = 0;
};

}  // namespace pasch::rooms
