#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "protocol/wire/game_log.hpp"

// What an update tells of.

namespace pasch::protocol {

// Moves. `rules::Event` has the same by seat, and is what is stored.

struct Rolled {
    Step step = 0;
    PlayerId player{};
    Actor by{};
    rules::Dice dice{};
    rules::Held held{};
    bool bonus = false;
    std::string nonce{};
};
PASCH_MESSAGE(Rolled, "rolled", (step, player, by, dice, held, bonus, nonce))
PASCH_MEMBER(Rolled, dice, .range = faces)
PASCH_MEMBER(Rolled, nonce, .most = max_nonce_bytes)

struct ColumnSums {
    int upper = 0;
    int upper_bonus = 0;
    int lower = 0;
    int total = 0;
    int extra = 0;  ///< What further fives of a kind have earned. It is part of `total`.
};
PASCH_DESCRIBE(ColumnSums, (), (upper, upper_bonus, lower, total), (extra))

ColumnSums sums_of(const rules::Column& column, const rules::ScoringRules& rules);

/// The sums of the column that a move has changed.
struct SumsAfter : ColumnSums {
    int sheet_total = 0;
};
PASCH_DESCRIBE(SumsAfter, (ColumnSums), (sheet_total))

struct Entry {
    rules::Field field{};
    int column = 0;
    int points = 0;
    bool is_double = false;
    int extra = 0;
};
PASCH_DESCRIBE(Entry, (), (field, column, points, is_double), (extra))
PASCH_MEMBER(Entry, column, .range = column_indexes)
PASCH_MEMBER(Entry, is_double, .key = "double")

inline Entry entry_at(rules::Field field, int column, const rules::Entry& entry) {
    return {field, column, entry.points, entry.is_double, entry.extra};
}

struct Scored {
    Step step = 0;
    PlayerId player{};
    Actor by{};
    Entry entry{};
    std::vector<PlayerId> to{};
    std::optional<SumsAfter> sums{};  ///< Only in a record.
    bool written = false;             ///< For own dice.
    int bonus_throws = 0;             ///< Those that a written entry has spent.
    bool by_host = false;             ///< The host has written it for that player.
};
PASCH_MESSAGE(Scored, "scored", (step, player, by, entry, to), (sums, written, bonus_throws, by_host))
PASCH_MEMBER(Scored, entry, .is_flat = true)

/// A written entry has been replaced, by its player or the host.
struct Corrected {
    Step step = 0;
    PlayerId player{};
    bool by_host = false;
    rules::Field from{};  ///< The field that it was in.
    int was = 0;          ///< The points that it had.
    Entry entry{};
    int bonus_throws = 0;
    std::vector<PlayerId> to{};
    std::vector<PlayerId> taken{};    ///< Who gives a bonus throw back, once for each.
    bool spent = false;               ///< Others had been spent, and stay so.
    std::optional<SumsAfter> sums{};  ///< Only in a record.
};
PASCH_MESSAGE(Corrected, "corrected", (step, player, by_host, from, was, entry, bonus_throws, to, taken, spent), (sums))
PASCH_MEMBER(Corrected, entry, .is_flat = true)

struct Gifted {
    Step step = 0;
    PlayerId player{};
    Actor by{};
    std::vector<PlayerId> to{};
};
PASCH_MESSAGE(Gifted, "gifted", (step, player, by, to))

struct TakenBack {
    Step step = 0;
    PlayerId player{};
    rules::Field field{};
    int column = 0;
    std::optional<SumsAfter> sums{};  ///< Only in a record.
};
PASCH_MESSAGE(TakenBack, "taken_back", (step, player, field, column), (sums))
PASCH_MEMBER(TakenBack, column, .range = column_indexes)

/// From a running game it is a move, with `step`, and with the `to` of an open gift that it settles.
struct Left {
    PlayerId player{};
    std::string name{};
    bool removed = false;  ///< By the host.
    std::optional<Step> step{};
    std::optional<std::vector<PlayerId>> to{};
};
PASCH_MESSAGE(Left, "left", (player, name, removed), (step, to))

/// Without any players it is `"all"`: two throws to each of the others.
struct Recipients {
    std::vector<PlayerId> players{};
};
void write_json(JsonWriter& json, const Recipients& recipients);
void read_json(const JsonReader& json, Recipients& recipients);

struct RoundGift {
    PlayerId player{};
    Recipients to{};
};
PASCH_DESCRIBE(RoundGift, (), (player, to))

struct RoundClosed {
    Step step = 0;
    /// Each has its giver as `player`, and `to`, which is `"all"` for two throws to every other player.
    std::vector<RoundGift> gifts{};
};
PASCH_MESSAGE(RoundClosed, "round_closed", (step, gifts))

/// The host has seated a [latecomer](rules.md#latecomers).
struct DealtIn {
    Step step = 0;
    PlayerId player{};
};
PASCH_MESSAGE(DealtIn, "dealt_in", (step, player))

/// The host has ended the game early, or midnight a game of the day.
struct Ended {
    Step step = 0;
};
PASCH_MESSAGE(Ended, "ended", (step))

// The rest of a game.

struct Started {
    PlayerId player{};  ///< Who begins.
};
PASCH_MESSAGE(Started, "started", (player))

struct DiceHeld {
    PlayerId player{};
    rules::Held held{};
};
PASCH_MESSAGE(DiceHeld, "held", (player, held))

struct Hinted {
    PlayerId player{};
};
PASCH_MESSAGE(Hinted, "hinted", (player))

struct StoodIn {
    PlayerId player{};
    std::optional<BotLevel> level{};
};
PASCH_MESSAGE(StoodIn, "stand_in", (player, level))

struct Paused {
    PlayerId player{};  ///< `null` if the game has paused itself.
    bool paused = false;
};
PASCH_MESSAGE(Paused, "paused", (player, paused))
PASCH_MEMBER(Paused, player, .or_null = true)

struct Nudged {
    PlayerId player{};
    std::vector<PlayerId> to{};
    std::vector<PlayerId> unreached{};  ///< Those of `to` who are away and get no notices.
};
PASCH_MESSAGE(Nudged, "nudged", (player, to), (unreached))

struct Hurried {
    PlayerId player{};
    bool hurry = false;
};
PASCH_MESSAGE(Hurried, "hurried", (player, hurry))

/// The deadline has changed without a move: for a storage fault, after downtime, or because the date was set. In a
/// finished game of the day, the day has ended.
struct ClockSwitched {};
PASCH_MESSAGE(ClockSwitched, "clock", ())

// The lobby.

struct Joined {
    PlayerId player{};
    std::string name{};
};
PASCH_MESSAGE(Joined, "joined", (player, name))

struct Presence {
    PlayerId player{};
    bool connected = false;
};
PASCH_MESSAGE(Presence, "presence", (player, connected))

struct HostChanged {
    PlayerId player{};
};
PASCH_MESSAGE(HostChanged, "host_changed", (player))

struct SatOut {
    PlayerId player{};
    bool out = false;
};
PASCH_MESSAGE(SatOut, "sitting_out", (player, out))

struct OwnDiceChanged {
    PlayerId player{};
    bool own = false;
};
PASCH_MESSAGE(OwnDiceChanged, "own_dice", (player, own))

struct HandicapChanged {
    PlayerId player{};
};
PASCH_MESSAGE(HandicapChanged, "handicap", (player))

struct Configured {};
PASCH_MESSAGE(Configured, "configured", ())

struct Reordered {};
PASCH_MESSAGE(Reordered, "reordered", ())

struct Rematched {};
PASCH_MESSAGE(Rematched, "rematch", ())

// The club.

struct ChatLine {
    PlayerId player{};
    std::string name{};
    std::string text{};
    Time at{};

    bool operator==(const ChatLine&) const = default;
};
PASCH_MESSAGE(ChatLine, "chat", (player, name, text, at))

struct ProfileChanged {
    PlayerId player{};
};
PASCH_MESSAGE(ProfileChanged, "profile", (player))

struct DevicesChanged {
    PlayerId player{};  ///< `null` for a screen.
};
PASCH_MESSAGE(DevicesChanged, "devices", (player))
PASCH_MEMBER(DevicesChanged, player, .or_null = true)

struct Knocked {
    int knock = 0;
    std::string name{};
};
PASCH_MESSAGE(Knocked, "knocked", (knock, name))

struct Admitted {
    int knock = 0;
    bool ok = false;
    PlayerId player{};  ///< `null` for a screen, and for whoever was turned away.
};
PASCH_MESSAGE(Admitted, "admitted", (knock, ok, player))
PASCH_MEMBER(Admitted, player, .or_null = true)

struct KnockWithdrawn {
    int knock = 0;
};
PASCH_MESSAGE(KnockWithdrawn, "knock_withdrawn", (knock))

struct OwnerChanged {
    PlayerId player{};
    bool owner = false;
};
PASCH_MESSAGE(OwnerChanged, "owner_changed", (player, owner))

/// The room's name, door, barred names, saved rules or standings have changed.
struct ClubChanged {};
PASCH_MESSAGE(ClubChanged, "club", ())

/// The operator has restored the room from a backup. A fresh `welcome` and `state` follow.
struct Restored {};
PASCH_MESSAGE(Restored, "restored", ())

using Event =
    std::variant<Rolled, Scored, Corrected, Gifted, TakenBack, Left, RoundClosed, DealtIn, Ended, Started, DiceHeld,
                 Hinted, StoodIn, Paused, Nudged, Hurried, ClockSwitched, Joined, Presence, HostChanged, SatOut,
                 OwnDiceChanged, HandicapChanged, Configured, Reordered, Rematched, ChatLine, ProfileChanged,
                 DevicesChanged, Knocked, Admitted, KnockWithdrawn, OwnerChanged, ClubChanged, Restored>;

/// A move as clients are told of it.
Event event_of(const LoggedMove& move, const GameSetup& setup);

/// Whether it is a step of a game, and so in its log.
bool is_move(const Event& event);

}  // namespace pasch::protocol
