#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "protocol/wire/events.hpp"

// What everyone in a room may see of it: the parts of a `state` and an `update`.

namespace pasch::protocol {

/// House rules that a room keeps under a name.
struct SavedRules {
    std::string name{};
    rules::HouseRules rules{};

    bool operator==(const SavedRules&) const = default;
};
PASCH_DESCRIBE(SavedRules, (), (name, rules))

struct KnockView {
    int knock = 0;
    std::string name{};  ///< `""` for a screen.
    PlayerId player{};   ///< Who has a seat under that name.
    bool watch = false;

    bool operator==(const KnockView&) const = default;
};
PASCH_DESCRIBE(KnockView, (), (knock, name, player, watch))
PASCH_MEMBER(KnockView, knock, .range = knock_numbers)
PASCH_MEMBER(KnockView, name, .most = max_name_bytes)
PASCH_MEMBER(KnockView, player, .or_null = true)

struct UnconfirmedView {
    DeviceId device{};
    PlayerId player{};
    int knock = 0;
    PlayerId let_in_by{};

    bool operator==(const UnconfirmedView&) const = default;
};
PASCH_DESCRIBE(UnconfirmedView, (), (device, player, knock, let_in_by))
PASCH_MEMBER(UnconfirmedView, let_in_by, .or_null = true)

struct ScreenView {
    DeviceId device{};
    PlayerId let_in_by{};

    bool operator==(const ScreenView&) const = default;
};
PASCH_DESCRIBE(ScreenView, (), (device, let_in_by))
PASCH_MEMBER(ScreenView, let_in_by, .or_null = true)

/// The commitment to a seed, and once the game is over the seed.
struct Seal {
    Bytes32 commitment{};
    std::optional<Seed> seed{};

    bool operator==(const Seal&) const = default;
};
PASCH_DESCRIBE(Seal, (), (commitment, seed))

struct RestoreDates {
    Time at{};
    Time to{};

    bool operator==(const RestoreDates&) const = default;
};
PASCH_DESCRIBE(RestoreDates, (), (at, to))

/// For each field, points in rising order.
using FieldValues = Entries<rules::Field, std::vector<int>>;

/// What can be written under a game's rules, also out of turn and in a correction.
struct WritableValues {
    FieldValues plain{};
    FieldValues doubles{};
    FieldValues five_alike{};  ///< Where a further five of a kind brings an extra or is a joker.

    bool operator==(const WritableValues&) const = default;
};
PASCH_DESCRIBE(WritableValues, (), (plain, doubles, five_alike))

WritableValues writable_values(const rules::ScoringRules& rules);

struct EveningPlayer {
    std::string name{};
    int wins = 0;
    int points = 0;
    int place = 0;  ///< From 1, by wins and then by points.

    bool operator==(const EveningPlayer&) const = default;
};
PASCH_DESCRIBE(EveningPlayer, (), (name, wins, points), (place))
PASCH_MEMBER(EveningPlayer, name, .most = max_name_bytes + 8)

/// Tonight's finished games.
struct EveningView {
    int games = 0;
    std::map<PlayerId, EveningPlayer> players{};

    bool operator==(const EveningView&) const = default;
};
PASCH_DESCRIBE(EveningView, (), (games, players))

struct RoomView {
    std::string code{};
    Phase phase{};
    int game = 0;  ///< The number of the latest game, 0 before the first.
    PlayerId host{};
    std::vector<PlayerId> seats{};
    std::vector<PlayerId> waiting{};      ///< Who will be seated at the rematch. They have no sheet.
    std::vector<PlayerId> sitting_out{};  ///< In the lobby, whom a bare `start` leaves out.
    rules::HouseRules rules{};
    ByPlayer<int> places{};           ///< From 1; equal totals share one. Whoever leaves during the game has none.
    std::vector<PlayerId> winners{};  ///< All in first place, once `finished`; nobody if no field was filled.
    bool ended_early = false;
    std::optional<Bytes32> commitment{};     ///< The SHA-256 of the game's [dice seed](fairness.md), in hex.
    std::optional<Seed> seed{};              ///< Once `finished`.
    std::vector<Seal> earlier_seals{};       ///< Those that restores have replaced in this game, oldest first.
    std::optional<RestoreDates> restored{};  ///< When the operator last restored the room, and that backup's date.
    bool paused = false;
    PlayerId paused_by{};  ///< `null` if the game has paused itself, which any player's move ends.
    bool hurried = false;
    std::optional<WritableValues> values{};  ///< In a game in which someone has own dice.
    bool takes_latecomers = false;           ///< Whether `deal_in` is still possible.
    std::optional<EveningView> evening{};    ///< [Tonight's tally](rules.md#the-evening), by id.
    std::string daily{};                     ///< Only in a game of the day: its date, as `2024-01-07`.

    std::string name{};
    bool own = false;  ///< It was opened for playing alone.
    std::vector<PlayerId> owners{};
    PlayerId heir{};                  ///< Who would own the room if its only owner left.
    bool closed = false;              ///< Newcomers have to knock.
    std::vector<KnockView> knocks{};  ///< A knock's `player` has a seat under that name.
    std::vector<UnconfirmedView> unconfirmed{};
    std::vector<ScreenView> screens{};
    std::vector<std::string> barred{};
    std::vector<SavedRules> saved_rules{};  ///< Listed only in the lobby.
    bool has_paper = false;                 ///< Results from paper have been added.

    bool operator==(const RoomView&) const = default;
};
PASCH_DESCRIBE(RoomView, (),
               (code, phase, game, host, seats, waiting, sitting_out, rules, places, winners, ended_early, commitment,
                seed, earlier_seals, restored, paused, paused_by, hurried, name, own, owners, heir, closed, knocks,
                unconfirmed, screens, barred, saved_rules),
               (values, has_paper, takes_latecomers, evening, daily))
PASCH_MEMBER(RoomView, code, .pattern = room_code_pattern)
PASCH_MEMBER(RoomView, host, .or_null = true)
// These bounds are far above what a server sends. They keep a hostile one from flooding a terminal.
PASCH_MEMBER(RoomView, seats, .most = most_seats)
PASCH_MEMBER(RoomView, waiting, .most = most_seats)
PASCH_MEMBER(RoomView, sitting_out, .most = most_seats)
PASCH_MEMBER(RoomView, winners, .most = most_seats)
PASCH_MEMBER(RoomView, owners, .most = most_seats)
PASCH_MEMBER(RoomView, knocks, .most = most_seats)
PASCH_MEMBER(RoomView, screens, .most = most_seats)
PASCH_MEMBER(RoomView, saved_rules, .most = most_seats)
PASCH_MEMBER(RoomView, unconfirmed, .most = 20 * most_seats)
PASCH_MEMBER(RoomView, earlier_seals, .most = 10'000)
PASCH_MEMBER(RoomView, places, .range = rules::Range{1, most_seats}, .most = most_seats)
PASCH_MEMBER(RoomView, paused_by, .or_null = true)
PASCH_MEMBER(RoomView, heir, .or_null = true)

struct PlayerView {
    std::string name{};
    bool connected = false;  ///< A bot always is.
    std::optional<BotLevel> bot{};
    int bonus_throws = 0;
    bool left = false;                   ///< Left this game. The seat stays listed until the rematch.
    std::optional<BotLevel> stand_in{};  ///< The bot that plays for an absent person.
    int hints = 0;                       ///< At how many steps of this game they have had one.
    bool member = false;
    Look look{};
    rules::Handicap handicap{};
    bool own_dice = false;
    bool dealt_in = false;     ///< Into this game, after its start.
    bool catching_up = false;  ///< They have missed turns to play.

    bool operator==(const PlayerView&) const = default;
};
PASCH_DESCRIBE(PlayerView, (), (name, connected, bot, bonus_throws, left, stand_in, hints, member, look, handicap),
               (own_dice, dealt_in, catching_up))
PASCH_MEMBER(PlayerView, name, .most = max_name_bytes + 8)  // A bot or a namesake has a number added.
PASCH_MEMBER(PlayerView, bot, .is_open = true)
PASCH_MEMBER(PlayerView, stand_in, .is_open = true)
PASCH_MEMBER(PlayerView, look, .is_flat = true)
PASCH_MEMBER(PlayerView, handicap, .or_null = true)

using FieldPoints = Entries<rules::Field, int>;

/// What was said of an entry for own dice, besides its points.
struct WrittenView {
    bool is_double = false;
    int extra = 0;
    int bonus_throws = 0;
};
PASCH_DESCRIBE(WrittenView, (), (), (is_double, extra, bonus_throws))
PASCH_MEMBER(WrittenView, is_double, .key = "double")

struct ColumnView : ColumnSums {
    FieldPoints fields{};                          ///< An open field is absent; a 0 is a filled one.
    Entries<rules::Field, WrittenView> written{};  ///< Those of `fields` that were written for own dice.
    rules::FieldSet next{};  ///< With own dice: the fields that the orders of columns and fields allow next.
};
PASCH_DESCRIBE(ColumnView, (ColumnSums), (fields), (written, next))

struct SheetView {
    std::vector<ColumnView> columns{};
    int total = 0;  ///< Each column's `total` times its factor, plus a handicap's points.
};
PASCH_DESCRIBE(SheetView, (), (columns, total))
PASCH_MEMBER(SheetView, columns, .most = rules::most_columns)

SheetView sheet_view(const rules::Sheet& sheet, std::span<const rules::WrittenEntry> written, int total,
                     const rules::ScoringRules& rules);

/// Sets each column's `next`.
void add_next_fields(SheetView& view, const rules::HouseRules& rules, const rules::Sheet& sheet);

/// What the dice would score in one column.
struct ColumnOffers {
    int column = 0;
    FieldPoints options{};
    rules::FieldSet doubles{};
    int extra = 0;
    std::optional<rules::Field> extra_in{};  ///< If only this field earns the extra.
};
PASCH_DESCRIBE(ColumnOffers, (), (column, options, doubles, extra), (extra_in))
PASCH_MEMBER(ColumnOffers, column, .range = column_indexes)

struct TurnView {
    Step step = 0;
    PlayerId player{};
    rules::Awaits awaits{};   ///< `gift` while the giver picks among `recipients`.
    std::vector<int> dice{};  ///< `[]` before the first throw.
    rules::Held held{};
    int throws = 0;              ///< Bonus throws included.
    int throws_left = 0;         ///< Of the regular three.
    rules::ColumnSet columns{};  ///< Those that the mover may write in.
    /// The points of each field that may be filled now, in the first of `columns` where it is open.
    FieldPoints options{};
    rules::FieldSet doubles{};  ///< The options that would be a double.
    std::vector<PlayerId> recipients{};
    PlayerId takeback{};             ///< Who may take the last entry back.
    std::optional<Time> deadline{};  ///< `null` without a clock, or while it is stopped.
    /// Each column's own offers. Present only with a joker, an extra or a field order, since else all offer the same.
    /// With `extra_in`, only that field earns the `extra`.
    std::vector<ColumnOffers> cells{};
    std::optional<Entry> entry{};  ///< Only [together](#throwing-together), from the turn's entry on.
    bool nudged = false;
    PlayerId nudged_by{};
    FieldValues values{};  ///< With own dice: the legal points of each field that may be written now, doubles included.
    bool late = false;     ///< A latecomer's, for which nobody waits.
};
PASCH_DESCRIBE(TurnView, (),
               (step, player, awaits, dice, held, throws, throws_left, columns, options, doubles, recipients, takeback,
                deadline),
               (cells, entry, nudged, nudged_by, values, late))
PASCH_MEMBER(TurnView, dice, .range = faces, .most = rules::dice_count)
PASCH_MEMBER(TurnView, throws_left, .range = rules::Range{0, rules::regular_throws})
PASCH_MEMBER(TurnView, recipients, .most = most_seats)
PASCH_MEMBER(TurnView, takeback, .or_null = true)
PASCH_MEMBER(TurnView, cells, .most = rules::most_columns)
void check_json(const JsonReader& json, const TurnView& turn);

/// Sets the turn's `columns`, `options`, `doubles` and `cells`.
void add_offers(TurnView& view, const rules::HouseRules& rules, const rules::Sheet& sheet, const rules::Turn& turn);

/// Sets the turn's `values`, each from the first column where that field may be written.
void add_values(TurnView& view, const rules::HouseRules& rules, const rules::Sheet& sheet, const WritableValues& all);

}  // namespace pasch::protocol
