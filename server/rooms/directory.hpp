#pragma once

#include <expected>
#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "protocol/wire/http_bodies.hpp"
#include "rooms/alarm_clock.hpp"
#include "rooms/room.hpp"

namespace pasch::rooms {

/// All rooms. One is loaded when it is first asked for or its alarm is due, and leaves memory when it has been idle.
/// The directory has to outlive its store's callbacks.
class Directory {
public:
    using WhenCreated = std::function<void(std::expected<RoomCode, Error>)>;
    using WhenOpened = std::function<void(std::expected<std::shared_ptr<Room>, Error>)>;

    /// `code_prefix` goes before the code of each new room, so that a proxy can tell this server from others.
    explicit Directory(const Services& services, std::string code_prefix = {});
    Directory(const Directory&) = delete;
    Directory& operator=(const Directory&) = delete;

    /// From now on, rooms expire and slow games go on by themselves.
    void start_chores();

    void create(const protocol::NewRoom& wanted, WhenCreated done);

    /// For a room in memory, `done` is called at once. Attach to the room within `done`, before it can be unloaded.
    void open(const RoomCode& code, WhenOpened done);

    /// As `open`, for no client. A room that is loaded for this leaves memory as soon as it has nothing to do.
    void visit(const RoomCode& code, WhenOpened done);

    /// Null unless it is in memory.
    std::shared_ptr<Room> find(const RoomCode& code) const;

    /// For a subscription that its push service has ended.
    void forget(const RoomCode& code, const protocol::Subscription& gone);

    Uptime uptime() const { return services_.uptime(); }
    void note_uptime() { alarm_clock_.note_uptime(); }

    std::size_t rooms_in_memory() const { return rooms_.size(); }
    bool is_saving() const;

private:
    std::expected<std::shared_ptr<Room>, Error> admit(const RoomCode& code, Stored<StoredRoom> stored);
    void let_go(const RoomCode& code);
    void expire();

    Services services_;
    std::string code_prefix_;
    std::map<RoomCode, std::shared_ptr<Room>> rooms_;
    std::map<RoomCode, std::vector<WhenOpened>> loading_;
    std::unique_ptr<Timer> expiry_timer_;
    AlarmClock alarm_clock_;
};

}  // namespace pasch::rooms
