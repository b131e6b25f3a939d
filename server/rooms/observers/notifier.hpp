#pragma once

#include <map>
#include <utility>

#include "protocol/wire/commands.hpp"
#include "rooms/calls.hpp"
#include "rooms/delivery/outbox.hpp"
#include "rooms/ports/services.hpp"

namespace pasch::rooms {

/// Sends the calls that the room owes, and the news of its door, once those are stored.
///
/// A notice for someone who is looking waits, since their phone may just have gone dark. Any further message from
/// them settles it. A call to their turn outlasts pings, which the page goes on sending for a while after they have
/// left.
class Notifier {
public:
    /// Turns a function of the notifier into one that outlives the room, and runs within it.
    using WithinRoom = std::function<OnAnswer(OnAnswer)>;

    Notifier(const RoomState& state, const Audience& audience, const Outbox& outbox, const Services& services,
             WithinRoom within_room)
        : state_(state),
          audience_(audience),
          outbox_(outbox),
          services_(services),
          within_room_(std::move(within_room)) {}

    /// Called after the change's writes were made. The event is null for one that no client is shown.
    void on_change(const protocol::Event* event);

    /// For the first to finish the game of the day. The members who have asked for that, and have not begun, are told.
    void tell_of_daily(PlayerId first);

    /// Called for every message.
    void on_message(const Connection& sender, const protocol::Command& command);

    /// What the room has to note with its next change.
    bool has_receipts() const { return !receipts_.empty(); }
    std::vector<Receipt> take_receipts() { return std::exchange(receipts_, {}); }

    bool has_work() const { return has_receipts() || !calls_.empty() || !withdrawals_.empty() || !news_.empty(); }
    Uptime due() const;
    void send_what_is_due();

    /// For a room that closes, with all of its changes stored.
    void send_withdrawals();

private:
    using Address = std::pair<DeviceId, std::string>;

    /// A notice reveals what the save `save` stores.
    struct Wait {
        Uptime since{};
        std::int64_t save = 0;
    };

    struct Call : Wait {
        PlayerId player{};
        Situation situation{};
        NoticeKind kind{};
        std::shared_ptr<const void> under_way{};  ///< From when the sender has it. Dropping this takes it back.
    };

    /// A call that may be on a screen. It is withdrawn also if its subscriber has lost their seat.
    struct Card {
        PlayerId player{};
        Subscriber subscriber{};
    };

    struct Withdrawal : Wait, Card {};

    /// Of the door, or the game of the day. It is not stored, and so lost in a crash.
    struct News : Wait {
        std::string name{};
    };
    using NewsSlot = std::pair<PlayerId, NoticeKind>;

    void follow_calls();
    void withdraw_from_leavers(const std::map<Address, Card>& cards_before,
                               std::map<Address, Withdrawal> withdrawals_before);
    void on_event(const protocol::Event& event);
    void tell_news(PlayerId player, NoticeKind kind, const std::string& name);

    /// For calls that the player has no need of.
    void settle_calls(PlayerId player, const std::function<bool(const Call&)>& has_seen);

    void send_call(const Address& address, Call& call);
    void on_answer(const Address& address, const Call& call, const protocol::ServiceAnswer& answer, bool is_last);
    void withdraw(const Card& card);
    Notice notice_for(PlayerId player, NoticeKind kind) const;

    Wait wait_from_now() const { return {services_.uptime(), outbox_.save_of_latest_write()}; }
    bool is_stored(const Wait& wait) const { return outbox_.saves_ended() >= wait.save; }
    bool is_ready(const Address& address, const Withdrawal& withdrawal) const;
    Uptime due_of(const Call& call) const;
    Uptime due_of(NewsSlot slot, const News& news) const;
    const Subscriber* subscriber_at(PlayerId player, const Address& address) const;

    const RoomState& state_;
    const Audience& audience_;
    const Outbox& outbox_;
    const Services& services_;
    WithinRoom within_room_;

    std::map<Address, Call> calls_;
    std::map<Address, Card> cards_;
    std::map<Address, Withdrawal> withdrawals_;
    std::map<NewsSlot, News> news_;
    std::vector<Receipt> receipts_;
    std::optional<Uptime> knock_told_at_;
};

}  // namespace pasch::rooms
