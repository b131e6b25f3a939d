#pragma once

#include <functional>
#include <optional>

#include "protocol/wire/commands.hpp"
#include "rooms/commands/command.hpp"
#include "rooms/delivery/outbox.hpp"

namespace pasch::rooms {

/// What the parts of a room share, and what they may ask of it.
class RoomCore {
public:
    RoomCore(const Services& room_services, RoomState room_state)
        : services(room_services), state(std::move(room_state)) {}
    RoomCore(const RoomCore&) = delete;
    RoomCore& operator=(const RoomCore&) = delete;
    virtual ~RoomCore() = default;

    Time now() const { return services.clock.now(); }

    /// Tells every part, then has the change stored and shown.
    virtual void publish(Change change) = 0;

    /// Has the state stored, for a change that no client is shown.
    virtual void write_state() = 0;
    virtual void refuse(Client& client, const Error& error, protocol::MessageId id) = 0;

    /// Sends everyone away for good, with this reason.
    virtual void close(const Error& reason) = 0;

    /// For a callback from outside: wraps it so that it keeps the room alive, and runs like any call of the room.
    virtual WhenStored<void> reentering(WhenStored<void> callback) = 0;

    const Services& services;
    RoomState state;
    Audience audience;
    Outbox outbox{audience};
    bool can_store = true;  ///< While this is false, play is paused.
};

/// Something that a room does by itself. A part owns its state and says when it is next due; the room's one timer
/// follows the earliest.
class Part {
public:
    explicit Part(RoomCore& room) : room_(room) {}
    Part(const Part&) = delete;
    Part& operator=(const Part&) = delete;
    virtual ~Part() = default;

    virtual std::optional<Time> due() const = 0;

    /// Called once `due` has passed.
    virtual void act() = 0;

    /// Called for every change before it is stored. A part may add to it.
    virtual void notice(Change&) {}

protected:
    RoomCore& room() const { return room_; }

private:
    RoomCore& room_;
};

}  // namespace pasch::rooms
