#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "protocol/wire/subscription.hpp"

// What `POST /api/admin` takes and gives. Only the operator's page and commands use it, so it may change.

namespace pasch::protocol {

BOOST_DEFINE_FIXED_ENUM_CLASS(AdminAction, std::uint8_t, overview, back_up, backup_tables, preview_restore, delete_room,
                              restore_room, make_owner, confirm_device)

struct AdminOrder {
    AdminAction action = AdminAction::overview;
    std::string code{};   ///< As typed. For a list of rooms, a part of one.
    std::string who{};    ///< A name, or the number of a knock.
    std::string token{};  ///< A new one for their seat.
    std::string from{};   ///< A backup.
    bool force = false;
    std::string key{};  ///< What a command shows in place of the password.
};
PASCH_DESCRIBE(AdminOrder, (), (action), (code, who, token, from, force, key))

struct ListedPerson {
    std::string name{};
    bool owner = false;
    std::optional<bool> online{};  ///< Absent in a backup.
};
PASCH_DESCRIBE(ListedPerson, (), (name, owner), (online))

struct ListedRoom {
    std::string code{};
    std::int64_t number = 0;  ///< What the log calls it.
    std::string name{};
    Time used_at{};
    std::int64_t games = 0;
    bool deleted = false;
    bool damaged = false;
    std::vector<ListedPerson> people{};
};
PASCH_DESCRIBE(ListedRoom, (), (code, number, name, used_at, games, deleted, damaged, people))

struct RoomList {
    std::vector<ListedRoom> rooms{};
    bool has_more = false;
};
PASCH_DESCRIBE(RoomList, (), (rooms, has_more))

struct BackupRooms : RoomList {
    std::optional<Time> made_at{};
};
PASCH_DESCRIBE(BackupRooms, (RoomList), (made_at))

struct ListedBackup {
    std::string name{};
    Time made_at{};
    std::int64_t bytes = 0;
};
PASCH_DESCRIBE(ListedBackup, (), (name, made_at, bytes))

/// What a restore replaced at the room of this `number`. It serves as a backup of that room.
struct DiscardedState : ListedBackup {
    std::int64_t number = 0;
};
PASCH_DESCRIBE(DiscardedState, (ListedBackup), (number))

/// What a push service or ntfy has last said to a notice.
struct LastAnswer : ServiceAnswer {
    std::string service{};
    Time at{};
    std::string reason{};  ///< As the log has it.
};
PASCH_DESCRIBE(LastAnswer, (ServiceAnswer), (service, at, reason))

struct Overview : RoomList {
    std::string version{};
    std::string session{};  ///< Stands in for the password until the server restarts.
    std::string public_url{};
    std::string trouble{};
    std::string backup_failure{};
    std::vector<ListedBackup> backups{};      ///< The newest first.
    std::vector<DiscardedState> discarded{};  ///< Likewise.
    std::vector<LastAnswer> last_answers{};   ///< Since the server started.
};
PASCH_DESCRIBE(Overview, (RoomList),
               (version, session, public_url, trouble, backup_failure, backups, discarded, last_answers))

struct RestorePreview {
    Time made_at{};
    bool exists = false;
    std::int64_t games = 0;  ///< The finished ones that would be discarded.
    std::int64_t moves = 0;  ///< Those of the running one that would be.
};
PASCH_DESCRIBE(RestorePreview, (), (made_at, exists, games, moves))

/// The answer to an order that changes a room.
struct OrderDone {
    std::string code{};
    bool kept_access = true;                 ///< `false` if a restore found no present people to keep.
    std::optional<std::string> discarded{};  ///< The file that keeps what a restore has replaced.
};
PASCH_DESCRIBE(OrderDone, (), (code, kept_access, discarded))

}  // namespace pasch::protocol
