#pragma once

#include <cstdint>
#include <expected>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "protocol/records/daily.hpp"
#include "protocol/records/paper.hpp"
#include "protocol/wire/events.hpp"
#include "rooms/club/club.hpp"
#include "rooms/lobby/lobby.hpp"
#include "rooms/match/match.hpp"

namespace pasch::rooms {

/// A save that takes this long counts as failing. It is less than the shortest turn, so that the clock stops before
/// it can play a turn that nobody has seen begin.
inline constexpr Duration stall_limit = std::chrono::seconds(4);

/// How long a deleted or expired room can be brought back.
inline constexpr Duration deleted_room_kept = std::chrono::days(30);

/// A room without its people, its games and its chat.
struct Checkpoint {
    ClubDetails club{};
    Lobby lobby{};
    std::optional<MatchNotes> match{};  ///< Of the game `lobby.games_so_far`, until its rematch.

    bool operator==(const Checkpoint&) const = default;

    /// Whether it has anything that keeps it from expiring as unused.
    bool has_started() const {
        return lobby.games_so_far > 0 || club.is_established || club.paper_games_so_far > 0 || club.plays_daily;
    }
};
// `lobby` comes first, and by that a checkpoint is told from those of earlier formats.
PASCH_DESCRIBE(Checkpoint, (), (lobby, club), (match))

enum class TurnKind : std::uint8_t { none, open, late };
using Movers = std::map<PlayerId, TurnKind>;

/// The people who have a move to make, also if a bot stands in for them.
Movers people_to_move(const Match& match);

struct GameMove {
    int game = 0;
    protocol::LoggedMove move{};
    int position = 0;  ///< Within its game, from 0.
};

struct NumberedChat {
    std::int64_t number = 0;  ///< From 1 within the room.
    protocol::ChatLine line{};

    bool operator==(const NumberedChat&) const = default;
};

enum class Deletion : std::uint8_t { none, undoable, final };

/// What makes a room's code lead nowhere. The room closes once that is stored.
struct Ending {
    std::optional<RoomCode> new_code{};
    Deletion deletion = Deletion::none;
    bool is_by_operator = false;

    explicit operator bool() const { return new_code || deletion != Deletion::none; }
};

/// When a room wants to be loaded, and the uptime at which it said so.
struct AlarmSetting {
    std::optional<Uptime> due{};
    Uptime now{};
};

/// The games of a room in a backup, in whatever form the store keeps them.
class BackupGames {
public:
    virtual ~BackupGames() = default;
};

/// A room has come back from a deletion or a backup while it was out of memory.
struct Comeback {
    std::optional<Time> backup{};  ///< Its date.
    bool has_own_access = true;    ///< Otherwise its people are the backup's too.
};

/// A change of the games from paper. Those that it removes go first.
struct PaperWrite {
    std::optional<int> remove_game{};
    std::optional<int> remove_import{};
    std::shared_ptr<const protocol::PaperSheet> games{};  ///< Null if none are added.
    std::vector<PlayerId> people{};                       ///< For each of its names.
    int first_game = 0;
    int import = 0;
};

struct Writes;

/// The store keeps the room as it is after `earlier`, and then replaces its games.
struct Replacement {
    std::shared_ptr<const Writes> earlier;
    std::shared_ptr<const BackupGames> games;
};

/// Stored all together or not at all. Storing the same writes twice changes nothing.
struct Writes {
    std::optional<Replacement> replacement{};  ///< It comes before the rest.
    std::optional<Checkpoint> checkpoint{};
    std::optional<Checkpoint> earlier_checkpoint{};  ///< What `checkpoint` replaces. The store skips what they share.
    std::map<PlayerId, std::optional<Person>> people{};  ///< Those who have changed; nothing for one to forget.
    std::vector<protocol::GameSetup> setups{};  ///< Of games that have started, or have got another seed or player.
    std::vector<GameMove> moves{};
    Movers movers{};                          ///< What has changed of `people_to_move`.
    std::vector<protocol::Result> results{};  ///< Of games that have ended, or were corrected after that.
    std::vector<PaperWrite> paper{};
    std::vector<protocol::Daily> daily{};  ///< Each with only the attempts that have changed.
    std::vector<NumberedChat> chat{};
    std::optional<AlarmSetting> alarm{};
    Ending ending{};
    bool ends_comeback = false;

    bool empty() const {
        const bool has_games =
            replacement || !setups.empty() || !moves.empty() || !results.empty() || !paper.empty() || !daily.empty();
        const bool has_people = !people.empty() || !movers.empty();
        return !checkpoint && !has_people && !alarm && !has_games && chat.empty() && !ending && !ends_comeback;
    }
};

struct StoredRoom {
    RoomKey key = 0;
    Checkpoint checkpoint{};
    std::vector<Person> people{};      ///< By id.
    std::optional<Match> match{};      ///< Nothing in the lobby, or if the game's moves do not fit together.
    std::vector<NumberedChat> chat{};  ///< The last `chat_lines_kept`, oldest first.
    std::optional<Comeback> comeback{};
    std::optional<Uptime> alarm{};
    std::optional<protocol::Daily> daily{};  ///< The latest.
};

struct Alarm {
    Uptime due{};
    RoomKey key = 0;
    RoomCode code;
};

/// Alarms are ordered by their time, and then by their room's key.
struct AlarmSearch {
    Uptime now{};
    std::optional<Alarm> after{};
    int most = 0;
};

/// Which rooms to delete, by the time of their last change.
struct Expiry {
    Time unstarted_before{};
    std::optional<Time> all_before{};
    std::vector<RoomCode> spared{};
    Time now{};
};

enum class StoreFault : std::uint8_t {
    not_found,
    code_taken,
    door_closed,
    full,     ///< A limit of the server is reached.
    busy,     ///< Too much of the same is under way.
    damaged,  ///< The room's data makes no sense.
    failed,   ///< The disk is full or failing. A write may have landed all the same.
};

/// What a client is told about a fault.
Error explain(StoreFault fault);

template <typename Value>
using Stored = std::expected<Value, StoreFault>;

template <typename Value>
using WhenStored = std::function<void(Stored<Value>)>;

/// Durable storage. Calls take effect in their order. Each callback comes later, on the rooms' thread, and after a
/// write only once that would survive a power cut.
class Store {
public:
    virtual ~Store() = default;

    virtual void create(const RoomCode& code, Checkpoint checkpoint, Time now, WhenStored<void> done) = 0;

    /// Comes after all earlier calls, but later ones may be answered first. Its game is replayed off the rooms' thread.
    virtual void load(const RoomCode& code, Uptime now, WhenStored<StoredRoom> done) = 0;

    virtual void save(RoomKey room, std::shared_ptr<const Writes> writes, Time now, WhenStored<void> done) = 0;

    /// Deletes a few rooms at a time, so that moves do not wait long. Answers whether more are due.
    virtual void expire(Expiry expiry, WhenStored<bool> done) = 0;

    /// The next alarms, due or not. While there are any, this also stores the uptime.
    virtual void find_alarms(const AlarmSearch& search, WhenStored<std::vector<Alarm>> done) = 0;

    /// The latest that an earlier run of the server stored.
    virtual Uptime uptime_at_start() const = 0;

    /// Whether the data has reached its size limit. Running games may still be saved.
    virtual bool is_full() const = 0;
};

}  // namespace pasch::rooms
