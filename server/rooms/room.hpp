#pragma once

#include <functional>
#include <limits>
#include <memory>

#include "rooms/club/commands.hpp"
#include "rooms/daily/viewers.hpp"
#include "rooms/delivery/publisher.hpp"
#include "rooms/match/planner.hpp"
#include "rooms/observers/audit_log.hpp"
#include "rooms/observers/hints.hpp"
#include "rooms/observers/notifier.hpp"
#include "rooms/observers/win_chances.hpp"
#include "rooms/orders.hpp"

namespace pasch::rooms {

/// A room in memory: its state, its connections and its one timer. It alone can change the state, mostly through
/// commands and the match's tasks. An exception in any of that stops this room and no other.
class Room final : public std::enable_shared_from_this<Room>, private coach::Thinker {
public:
    /// `on_done` tells the owner to let go: the room has been idle for long enough, or is closed.
    Room(const Services& services, RoomState state, const StoredMarks& marks, std::function<void()> on_done);
    Room(const Room&) = delete;
    Room& operator=(const Room&) = delete;

    /// The first call, once a `shared_ptr` owns the room.
    void begin(const std::optional<Comeback>& comeback);

    /// The client has to stay alive until it is detached or dismissed.
    void attach(Client& client, Origin origin);
    void detach(Client& client);

    /// Whether the client has joined, or waits for the answer to a knock.
    bool has_business(const Client& client);

    /// Returns the code of the refusal, if the client gets one.
    std::optional<ErrorCode> handle(Client& client, const protocol::Request& request);

    /// While much waits for a save, further messages should wait too, or all their answers would be sent in one long
    /// go. A failing disk ends that, so that they get their refusal.
    bool has_backlog() const { return !is_closed_ && can_store() && outbox_.has_backlog(); }

    /// `go_on` is called once the backlog has gone. It must not call the room.
    void after_backlog(std::function<void()> go_on) { after_backlog_.push_back(std::move(go_on)); }

    using Verdict = std::expected<void, Error>;
    using WhenObeyed = std::function<void(const Verdict&)>;

    /// `done` is called once the result is stored, or with the reason why it is not. It must not call the room.
    void obey(const Order& order, WhenObeyed done);

    /// For a room that was loaded for no client. It does what is due, and leaves memory as soon as that is stored.
    void leave_when_done();

    /// A `notify` from the device of that token, which has no connection. `done` is called as for an order.
    using WhenSubscribed = std::function<void(std::expected<Subscribed, Error>)>;
    void subscribe(const TokenHash& token, const protocol::Notify& command, const OnAnswer& on_test,
                   WhenSubscribed done);

    /// Likewise, for results from paper. A plan that others have overtaken gets `stale_step`, once those are stored.
    void change_paper(const TokenHash& token, const PaperPlan& plan, WhenObeyed done);

    /// Its push service has said that this subscription has ended.
    void forget(const protocol::Subscription& gone);

    const std::shared_ptr<work::Account>& account() const { return payers_.table; }
    const RoomState& current() const { return state_; }
    Surroundings surroundings() const;
    std::optional<Uptime> alarm() const { return publisher_.alarm(); }
    bool is_saving() const { return outbox_.saving() != nullptr; }

private:
    // room.cpp: changes, saving and time.

    /// Every call from outside goes through this.
    void run(const std::function<void()>& work);

    /// Ends each `run`: dismisses those who were told to go, saves what was written, and sets the timer.
    void settle();

    /// As `run`, for what a client has caused.
    void run_for_client(const std::function<void()>& work);

    /// For the room's parts. The result comes back through `run`, unless the room has closed or left memory.
    void hand_over(Job job, WhenDone done) override;
    OnAnswer within_room(OnAnswer on_answer);

    /// Called after each change of the state, with its event if it has one. All that follows from a change follows
    /// here.
    void commit(const protocol::Event* event = nullptr);
    void publish(const protocol::Event& event) { commit(&event); }
    void follow_host(const protocol::Event& event, PlayerId host_before);

    void save();
    void on_saved(Stored<void> result);
    void set_can_store(bool can_store);

    /// For the orders that wait for a save up to that one.
    void answer_orders(const Verdict& verdict, std::int64_t save = std::numeric_limits<std::int64_t>::max());
    bool can_store() const { return !fault_began_; }

    void set_timer();
    void wake();
    Uptime unload_due() const;
    void close(const Error& reason);
    Uptime now() const { return services_.uptime(); }

    // room_requests.cpp: what connections and the operator ask for, and what they are told.

    Verdict dispatch(Connection& sender, const protocol::Command& command, protocol::MessageId id);
    void change_and_confirm(const std::function<Verdict()>& change, WhenObeyed done);
    void act_for(const TokenHash& token, const std::function<Verdict(const Context&)>& change, WhenObeyed done);
    Verdict carry_out(const Order& order);
    void follow_restore();
    Context context_of(const Connection& sender) const;
    Context context_of(Key key) const;
    Verdict publish_if_accepted(const ActResult& outcome);
    void refuse(Client& client, const Error& error, protocol::MessageId id);
    void reply(const Connection& to, std::string text) { outbox_.post({share(std::move(text)), to.client}); }

    void ping(Connection& sender, const protocol::Ping& command);
    Verdict hint(const Connection& sender, const Hints::Request& request);
    Verdict knock(Connection& sender, const protocol::Knock& command);
    void await_knock(Connection& sender, const TokenHash& hash);

    Verdict join_by_name(Connection& sender, const protocol::Join& command);
    Verdict join_by_token(Connection& sender, const std::string& token, const std::string& new_token = {});
    Verdict spectate(Connection& sender, const std::string& token);
    Verdict join_daily(Connection& sender, const std::string& token);
    Verdict move_in_daily(const Connection& sender, const protocol::Command& command);
    void enter(Connection& connection, Key key, std::string_view token);
    void limit_connections(const Connection& newest);
    void welcome(Connection& connection);
    void remove(Client& client);

    /// Brings each connection in line with the club: its device may be gone, the door closed, or its knock answered.
    void follow_club();
    void publish_absence(PlayerId player);

    const Services& services_;
    /// What the room does later or by itself, such as saving, sending and the moves of its bots, is charged to it and
    /// to the address that it last heard from.
    work::Payers payers_{services_.meter->open_account()};
    RoomState state_;
    Audience audience_;
    Outbox outbox_{audience_};
    Publisher publisher_;

    Notifier notifier_{state_, audience_, outbox_, services_, std::bind_front(&Room::within_room, this)};
    AuditLog audit_log_{state_, services_};
    Hints hints_{state_, audience_, services_, *this};
    WinChances win_chances_{state_, audience_, outbox_, services_, *this};
    Planner planner_{*this};
    DailyViewers daily_viewers_{state_, outbox_, services_};

    std::vector<std::pair<std::int64_t, WhenObeyed>> obeyed_;  ///< Each with the save that it waits for.
    std::vector<std::function<void()>> after_backlog_;
    PlayerId announced_host_ = state_.lobby.host;
    Uptime stall_due_ = never;           ///< While a save is under way.
    Uptime retry_due_ = never;           ///< After it has failed.
    std::optional<Uptime> fault_began_;  ///< While the store fails. Play is paused meanwhile.

    std::function<void()> on_done_;
    bool is_closed_ = false;
    Uptime last_used_ = now();
    std::unique_ptr<Timer> timer_;
    Uptime timer_due_ = never;
};

}  // namespace pasch::rooms
