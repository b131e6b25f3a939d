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

    /// Returns the code of the refusal, if the client gets one.
    std::optional<ErrorCode> handle(Client& client, const protocol::Request& request);

    std::size_t clients() const { return audience_.size(); }
    const Table& table() const { return table_; }
    bool is_saving() const { return outbox_.saving() != nullptr; }

private:
    using Listener = Audience::Listener;
    using Verdict = std::expected<void, Error>;

    /// Only the mover gets hints, so one at most waits for the solver.
    struct OpenHint {
        Client* client = nullptr;
        Step step = 0;
        protocol::MessageId id{};
    };

    // Commands, in room.cpp
    Verdict dispatch(Listener& sender, const protocol::Command& command);
    Verdict carry_out(Listener& sender, const protocol::JoinByName& command);
    Verdict carry_out(Listener& sender, const protocol::JoinByToken& command);
    Verdict carry_out(Listener& sender, const protocol::Spectate& command);
    Verdict carry_out(Listener& sender, const protocol::Ping& command);
    Verdict carry_out(Listener& sender, const protocol::React& command);
    Verdict carry_out(Listener& sender, const protocol::HandOver& command);
    Verdict carry_out(Listener& sender, const protocol::ClaimHost& command);
    Verdict carry_out(Listener& sender, const protocol::DeleteRoom& command);
    Verdict carry_out(Listener& sender, const protocol::Hint& command);
    template <typename Command>
    Verdict carry_out(Listener& sender, const Command& command);
    Occasion occasion_for(const Listener& sender) const;

    Verdict publish_if_accepted(Outcome outcome);
    void welcome(Listener& listener, PlayerId player, std::string_view token);
    void refuse(Client& client, const Error& error, protocol::MessageId id);
    void remove(Client& client);
    void dismiss(Client& client, std::string_view reason);

    // Storage, in room_storage.cpp
    void publish(Change change);
    void save();
    void on_saved(Stored<void> result);
    void set_storage_ok(bool ok);
    void close(const Error& reason);

    // Time, in room_time.cpp
    void settle();
    void wake();
    std::optional<Time> host_due() const;
    std::optional<Time> turn_due() const;
    std::optional<Time> bot_due() const;
    std::optional<Time> unload_due() const;
    void switch_turn_clock(Change& change);
    void finish_turn();
    void play_bot();
    void answer_hint();

    const Services& services_;
    RoomKey key_;
    Table table_;
    std::function<void()> on_done_;
    Audience audience_;
    Outbox outbox_{audience_};
    std::int64_t rev_ = 0;
    bool storage_ok_ = true;
    bool closed_ = false;
    std::optional<OpenHint> open_hint_;
    std::optional<Step> last_hinted_step_;

    std::unique_ptr<Timer> timer_;
    std::optional<Time> timer_due_;
    std::optional<Time> retry_due_;
    std::optional<Time> stall_due_;
    Time next_look_at_solver_;
    Time host_seen_;
    Time host_needed_since_;  ///< Since then, the host has done nothing and the game has not moved.
    Time turn_changed_;
    Time last_used_;
};

}  // namespace pasch::rooms
