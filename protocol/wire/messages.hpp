#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "protocol/rules/sheet.hpp"
#include "protocol/wire/commands.hpp"
#include "protocol/wire/events.hpp"

// What the server sends. docs/protocol.md gives the meaning of each member. Views borrow from the room and are
// encoded at once.

namespace pasch::protocol {

struct KnockView {
    int number = 0;
    std::string_view name{};
    PlayerId player{};  ///< Who has that name already.
};

/// House rules that a room keeps under a name.
struct SavedRules {
    std::string name{};
    rules::HouseRules rules{};

    bool operator==(const SavedRules&) const = default;
};

struct RoomView {
    std::string_view code{};
    Phase phase{};
    int game = 0;
    PlayerId host{};
    std::vector<PlayerId> seats{};
    std::vector<PlayerId> waiting{};
    rules::HouseRules rules{};
    std::vector<std::pair<PlayerId, int>> places{};
    std::vector<PlayerId> winners{};
    bool ended_early = false;
    std::optional<std::string> commitment{};
    std::optional<std::string> seed{};
    std::string_view name{};
    std::vector<PlayerId> owners{};
    bool closed = false;
    std::vector<KnockView> knocks{};
    std::span<const std::string> barred{};
    std::span<const SavedRules> saved_rules{};
    std::optional<PlayerId> paused_by{};  ///< `nobody` if the game paused itself.
    bool hurried = false;
};

struct PlayerView {
    std::string_view name{};
    bool connected = false;
    std::optional<BotLevel> bot{};
    int bonus_throws = 0;
    bool left = false;
    std::optional<BotLevel> stand_in{};
    int hints = 0;
    bool member = false;
    Look look{};
    rules::Handicap handicap{};
};

struct SheetView {
    const rules::Game* game = nullptr;
    rules::Seat seat = 0;
};

struct TurnView {
    Step step = 0;
    PlayerId player{};
    rules::Awaits awaits{};
    std::span<const int> dice{};
    rules::Held held{};
    int throws = 0;
    int throws_left = 0;
    rules::ColumnSet columns{};
    rules::Offers options{};
    std::vector<std::pair<int, rules::Offers>> cells{};  ///< By column, where the rules make them differ.
    std::vector<PlayerId> recipients{};
    PlayerId takeback{};
    std::optional<Time> deadline{};
    const rules::FreshEntry* entry = nullptr;  ///< Only together.
    bool nudged = false;
};

/// An entry of `players` or `sheets`; without a view, it removes the entry.
template <typename View>
struct Keyed {
    PlayerId player{};
    std::optional<View> view{};
};

/// The whole of a room, or the parts of it that changed.
struct Parts {
    std::optional<RoomView> room{};
    std::vector<Keyed<PlayerView>> players{};
    std::vector<Keyed<SheetView>> sheets{};
    std::vector<Keyed<TurnView>> turns{};
    bool has_turn = false;
    std::optional<TurnView> turn{};
};

struct Welcome {
    PlayerId player{};
    std::optional<std::string_view> token{};
    Time now{};
    std::span<const ChatLine> chat{};
    std::span<const LoggedMove> log{};
    const GameSetup* setup = nullptr;  ///< Needed if `log` has moves.
};

/// What the holder of a seat learns of a room without entering it.
struct RoomCard {
    std::string code{};
    std::string name{};
    std::vector<std::string> players{};
    Phase phase{};
    Time used_at{};
    std::optional<Time> kept_until{};  ///< Of a deleted room.
    bool your_turn = false;
    std::optional<Time> deadline{};
    bool paused = false;
};

/// Where a seat's notices can go, and where they do.
struct NotifyView {
    std::string push_key{};
    int devices = 0;
    std::optional<std::string> ntfy_url{};
    std::optional<std::string> topic{};
};

std::string encode_card(const RoomCard& card);
std::string encode_cards(std::span<const std::optional<RoomCard>> cards, Time now);
std::string encode_notify(const NotifyView& view);
std::string encode_knocking(int knock);
std::string encode_welcome(const Welcome& welcome);
std::string encode_state(std::int64_t rev, const Parts& whole);
std::string encode_update(std::int64_t rev, const Event& event, const Parts& changed);

/// The value of `turn` for the owner of this entry of `turns`, and an update with that value added.
std::string encode_own_turn(const std::optional<TurnView>& turn);
std::string with_own_turn(std::string_view update, std::string_view own_turn);

std::string encode_error(const Error& error, MessageId id);
std::string encode_pong(Time now);
std::string encode_seat_token(PlayerId player, std::string_view token);
std::string encode_reaction(PlayerId player, Reaction reaction);
std::string encode_storage(bool ok);

/// The body of a failed HTTP request.
std::string encode_failure(const Error& error, std::optional<double> progress = {});

void write(JsonWriter& json, const SheetView& view);
void write(JsonWriter& json, const SavedRules& saved);

/// Writes members of an open object.
void write_sums(JsonWriter& json, const rules::Column& column, const rules::ScoringRules& rules);

}  // namespace pasch::protocol
