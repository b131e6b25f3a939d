#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "protocol/wire/advice.hpp"
#include "protocol/wire/commands.hpp"
#include "protocol/wire/view.hpp"

// What the server sends over a room's WebSocket.

namespace pasch::protocol {

struct DeviceView {
    DeviceId device{};
    std::optional<Time> added_at{};
    std::optional<Time> seen_at{};  ///< To within an hour.
    PlayerId let_in_by{};
    bool confirmed = true;
    std::optional<int> knock{};  ///< The number to show while it is unconfirmed.
};
PASCH_DESCRIBE(DeviceView, (), (device, added_at, seen_at, let_in_by, confirmed, knock))
PASCH_MEMBER(DeviceView, let_in_by, .or_null = true)
PASCH_MEMBER(DeviceView, knock, .range = knock_numbers)

/// The answer to `join`. A `state` follows.
struct Welcome {
    int protocol = version;
    PlayerId player{};  ///< `null` for a spectator.
    std::optional<std::string> token{};
    DeviceId device{};
    std::vector<DeviceView> devices{};
    Time now{};
    std::vector<ChatLine> chat{};
    std::vector<Event> log{};                 ///< The latest game's recent moves, but for throws.
    std::optional<std::string> public_url{};  ///< Where friends open the server, if the operator has said so.
};
PASCH_MESSAGE(Welcome, "welcome", (protocol, player, token, device, devices, now, chat, log), (public_url))
PASCH_MEMBER(Welcome, protocol, .range = rules::Range{version, version})
PASCH_MEMBER(Welcome, devices, .most = most_seats)
PASCH_MEMBER(Welcome, chat, .most = chat_lines_kept)
PASCH_MEMBER(Welcome, log, .most = most_seats)
PASCH_MEMBER(Welcome, player, .or_null = true)
PASCH_MEMBER(Welcome, device, .or_null = true)

/// The whole [view](#the-view).
struct State {
    std::int64_t rev = 0;
    RoomView room{};
    ByPlayer<PlayerView> players{};
    ByPlayer<SheetView> sheets{};  ///< `{}` in the lobby.
    ByPlayer<TurnView>
        turns{};  ///< `{}` unless all [throw together](#throwing-together), or a [latecomer](#latecomers) catches up.
    std::optional<TurnView> turn{};  ///< `null` unless playing.
};
PASCH_MESSAGE(State, "state", (rev, room, players, sheets, turns, turn))

/// The parts of the view that have changed. A `null` entry has gone.
struct Changes {
    std::int64_t rev = 0;  ///< One higher each time.
    std::optional<RoomView> room{};
    ByPlayer<std::optional<PlayerView>> players{};
    ByPlayer<std::optional<SheetView>> sheets{};
    std::optional<std::optional<TurnView>> turn{};
};
PASCH_DESCRIBE(Changes, (), (rev), (room, players, sheets, turn))

/// Only where several turns are open.
struct TurnChanges {
    ByPlayer<std::optional<TurnView>> turns{};
};
PASCH_DESCRIBE(TurnChanges, (), (), (turns))

/// An [event](#events), and the parts of the view that it has changed.
struct Update {
    Event event{};
    TurnChanges together{};
    Changes changes{};
};
PASCH_MESSAGE(Update, "update", (event, together, changes))
PASCH_MEMBER(Update, together, .is_flat = true)
PASCH_MEMBER(Update, changes, .is_flat = true)

/// To the sender alone; nothing has changed.
struct Refusal : Error {
    MessageId id{};
};
PASCH_DESCRIBE(Refusal, (Error), (id))
PASCH_TAG(Refusal, "type", "error")

struct Pong {
    Time now{};
};
PASCH_MESSAGE(Pong, "pong", (now))

/// [Advice](#advice) on the mover's whole sheet, to the asker alone.
struct HintAnswer : AdviceView {
    Step step = 0;
    std::optional<Reason>
        reason{};  ///< [Why](#reasons) the first move beats the second; `null` before the first throw.
};
PASCH_DESCRIBE(HintAnswer, (AdviceView), (step, reason))
PASCH_TAG(HintAnswer, "type", "hint")

/// Each player's [chance to win](coach.md#chances-to-win), for those who do not play and those who may have hints. It
/// follows a `state` and each entry once the coach is ready, and may skip entries that come quickly.
struct WinChances {
    ByPlayer<double> win_chances{};
};
PASCH_MESSAGE(WinChances, "win_chances", (win_chances))
PASCH_MEMBER(WinChances, win_chances, .range = chances)

/// To everyone. It is not stored.
struct Reacted {
    PlayerId player{};
    Reaction reaction{};
};
PASCH_MESSAGE(Reacted, "reaction", (player, reaction))

/// To a person's connections, whenever a device of theirs is added, confirmed or removed.
struct OwnDevices {
    std::vector<DeviceView> devices{};
};
PASCH_MESSAGE(OwnDevices, "devices", (devices))
PASCH_MEMBER(OwnDevices, devices, .most = most_seats)

/// The number of the sender's knock.
struct Knocking {
    int knock = 0;
};
PASCH_MESSAGE(Knocking, "knocking", (knock))
PASCH_MEMBER(Knocking, knock, .range = knock_numbers)

/// To whoever waited for that knock.
struct KnockEnded {
    bool admitted = false;
};
PASCH_MESSAGE(KnockEnded, "knock_ended", (admitted))

/// Where the asker's notices can go, and where they do.
struct NotifyAnswer {
    std::string push_key{};  ///< The server's public key, in base64url.
    int devices = 0;         ///< The number of this token's push subscriptions.
    std::optional<std::string> ntfy_url{};
    std::optional<std::string> topic{};
    std::string topic_pass{};  ///< Proves to this server's other tables that `topic` is the device's own.
    bool added = false;        ///< The `push` was not known here. If it was sent before, it has ended since.
};
PASCH_MESSAGE(NotifyAnswer, "notify", (push_key, devices, ntfy_url, topic), (topic_pass, added))

/// `false` when the server cannot store this room and play is paused, `true` when it resumes.
struct StorageState {
    bool ok = false;
};
PASCH_MESSAGE(StorageState, "storage", (ok))

using ServerMessage = std::variant<Welcome, State, Update, Refusal, Pong, HintAnswer, WinChances, Reacted, OwnDevices,
                                   Knocking, KnockEnded, NotifyAnswer, StorageState>;

}  // namespace pasch::protocol
