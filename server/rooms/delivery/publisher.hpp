#pragma once

#include "rooms/delivery/outbox.hpp"
#include "rooms/delivery/updates.hpp"
#include "rooms/ports/services.hpp"
#include "rooms/room_state.hpp"

namespace pasch::rooms {

/// What the store has of a room, where that may differ from what follows from its state.
struct StoredMarks {
    std::optional<Uptime> alarm{};
    std::optional<MatchNotes> match{};
};

/// Turns a room's state into writes and messages, by comparing it with what was stored and shown last. So no command
/// can forget either.
class Publisher {
public:
    Publisher(const RoomState& state, const Audience& audience, Outbox& outbox, const Services& services,
              const StoredMarks& marks);

    /// Without an event, clients get an update only if their view has changed, which is then for the clock's sake.
    /// Returns the event that they get.
    const protocol::Event* publish(const protocol::Event* event, const Surroundings& around);

    /// Before the change that a restore makes is published.
    void replace_games(std::shared_ptr<const BackupGames> games);

    /// A `welcome` and a `state`, after which the client gets every update.
    void welcome(const Connection& connection);

    /// Whether the system's date has been set, so that clients have a wrong one for the deadline.
    bool has_calendar_moved() const;

    std::optional<Uptime> alarm() const { return alarm_; }

    /// Those that the latest `publish` has found.
    std::span<const RoleChange> role_changes() const { return role_changes_; }

private:
    Time date_at_zero() const { return services_.clock.date() - services_.uptime(); }

    void write_checkpoint(const Surroundings& around);
    void write_movers();
    void write_daily();
    void write_event(const protocol::Event& event);

    /// Returns whose devices have changed.
    std::vector<PlayerId> write_people();

    const RoomState& state_;
    const Audience& audience_;
    Outbox& outbox_;
    const Services& services_;

    Checkpoint checkpoint_;
    std::vector<Person> people_;
    Movers movers_;
    std::optional<protocol::Daily> daily_;
    std::optional<Uptime> alarm_;
    std::vector<RoleChange> role_changes_;

    Time date_at_zero_ = date_at_zero();
    View view_;
    std::int64_t rev_ = 0;
};

}  // namespace pasch::rooms
