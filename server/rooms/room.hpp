#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>

#include "protocol/wire/commands.hpp"
#include "rooms/delivery/publisher.hpp"
#include "rooms/parts/bots.hpp"
#include "rooms/parts/chronicle.hpp"
#include "rooms/parts/herald.hpp"
#include "rooms/parts/hints.hpp"
#include "rooms/parts/host_succession.hpp"
#include "rooms/parts/round_closer.hpp"
#include "rooms/parts/saver.hpp"
#include "rooms/parts/slow_pace.hpp"
#include "rooms/parts/table_claim.hpp"
#include "rooms/parts/turn_timeout.hpp"
#include "rooms/parts/win_chances.hpp"

namespace pasch::rooms {

/// A room in memory. It hands its clients' commands to whatever carries them out, and wakes its parts when they are
/// due. An exception in any of that stops this room and no other.
class Room final : private RoomCore, public std::enable_shared_from_this<Room> {
public:
    /// `on_done` tells the owner to let go: the room has been idle for long enough, or is closed.
    Room(const Services& room_services, RoomKey key, RoomState room_state, std::function<void()> on_done);

    /// The client has to stay alive until it is detached or dismissed.
    void attach(Client& client);
    void detach(Client& client);
    bool has_joined(const Client& client);

    /// Returns the code of the refusal, if the client gets one.
    std::optional<ErrorCode> handle(Client& client, const protocol::Request& request);

    /// Sends everyone away, because the stored room is no longer this one.
    void evict(const Error& reason);

    /// For a room that was loaded for no client. It does what is due, and leaves memory as soon as that is stored.
    void leave_when_done();

    /// Its push service has said that this subscription has ended.
    void forget(const protocol::Subscription& gone);

    std::size_t clients() const { return audience.size(); }
    const RoomState& current() const { return state; }
    bool is_saving() const { return outbox.saving() != nullptr; }

private:
    using Listener = Audience::Listener;
    using Verdict = std::expected<void, Error>;

    void publish(Change change) override;
    void write_state() override { publisher_.write_state(); }
    void refuse(Client& client, const Error& error, protocol::MessageId id) override;
    void close(const Error& reason) override;
    WhenStored<void> reentering(WhenStored<void> callback) override;

    /// Every call from outside goes through this. Afterwards it saves what was written, and sets the timer.
    void run(const std::invocable auto& work);
    void set_timer();
    void wake();
    std::optional<Time> unload_due() const;

    Verdict dispatch(Listener& sender, const protocol::Command& command, protocol::MessageId id);
    Verdict publish_if_accepted(Outcome outcome);

    Verdict join(Listener& sender, const protocol::JoinByName& command);
    Verdict join(Listener& sender, const protocol::JoinByToken& command);
    Verdict join(Listener& sender, const protocol::Spectate& command);
    void welcome(Listener& listener, PlayerId player, std::string_view token);
    void remove(Client& client);

    std::function<void()> on_done_;
    bool is_closed_ = false;
    Time last_used_;
    std::unique_ptr<Timer> timer_;
    std::optional<Time> timer_due_;

    Publisher publisher_{state, outbox, services};
    Saver saver_;
    HostSuccession host_{*this};
    TurnTimeout timeout_{*this};
    RoundCloser closer_{*this};
    Bots bots_{*this};
    Hints hints_{*this};
    WinChances win_chances_{*this};
    TableClaim claim_{*this};
    Chronicle chronicle_{*this};
    Herald herald_{*this};
    SlowPace slow_pace_{*this, herald_};

    /// In the order in which they act when due together. A failing disk stops the clock before that plays a turn, and
    /// the alarm follows the clock.
    std::array<Part*, 11> parts_{&saver_, &host_,        &timeout_, &closer_,    &bots_,  &slow_pace_,
                                 &hints_, &win_chances_, &claim_,   &chronicle_, &herald_};
};

}  // namespace pasch::rooms
