#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "protocol/commands.hpp"
#include "rooms/change.hpp"
#include "rooms/outbox.hpp"
#include "rooms/table.hpp"

namespace pasch::rooms {

/// A table in use: takes its clients' commands, keeps its time, and stores each change before showing it.
class Room : public std::enable_shared_from_this<Room> {
public:
    /// `on_done` tells the owner to let go: the room has been idle for long enough, or exists no more.
    Room(const Services& services, RoomKey key, Table table, std::function<void()> on_done);

    /// The client has to stay alive until it is detached or dismissed.
    void attach(Client& client);
    void detach(Client& client);
    bool has_joined(const Client& client);

    void handle(Client& client, const protocol::Request& request);

    std::size_t clients() const { return audience_.size(); }
    const Table& table() const { return table_; }
    bool is_saving() const { return outbox_.saving() != nullptr; }

private:
    using Listener = Audience::Listener;
    using Verdict = std::expected<void, Error>;

    // Commands
    Verdict dispatch(Listener& sender, const protocol::Command& command);
    Verdict carry_out(Listener& sender, const protocol::JoinByName& command);
    Verdict carry_out(Listener& sender, const protocol::JoinByToken& command);
    Verdict carry_out(Listener& sender, const protocol::Spectate& command);
    Verdict carry_out(Listener& sender, const protocol::Ping& command);
    Verdict carry_out(Listener& sender, const protocol::HandOver& command);
    template <typename Command>
    Verdict carry_out(Listener& sender, const Command& command);
    Occasion occasion_for(const Listener& sender) const;

    // Clients
    void welcome(Listener& listener, PlayerId player, std::string_view token);
    void remove(Client& client);
    void dismiss(Client& client, std::string_view reason);

    // Changes
    Verdict publish_if_accepted(Outcome outcome);
    void publish(Change change);
    void switch_turn_clock(Change& change);

    // Storage
    void save();
    void on_saved(Stored<void> result);
    void set_storage_ok(bool ok);
    void close();

    // Time
    void settle();
    void wake();
    std::optional<Time> host_due() const;
    std::optional<Time> turn_due() const;
    std::optional<Time> unload_due() const;
    void finish_turn();

    const Services& services_;
    RoomKey key_;
    Table table_;
    std::function<void()> on_done_;
    Audience audience_;
    Outbox outbox_{audience_};
    std::int64_t rev_ = 0;
    bool storage_ok_ = true;
    bool closed_ = false;

    std::unique_ptr<Timer> timer_;
    std::optional<Time> timer_due_;
    std::optional<Time> retry_due_;
    Time host_seen_;
    Time last_used_;
};

}  // namespace pasch::rooms
