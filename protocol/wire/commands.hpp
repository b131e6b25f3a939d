#pragma once

#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "protocol/rules/overloaded.hpp"
#include "protocol/wire/basics.hpp"
#include "protocol/wire/rules_json.hpp"
#include "protocol/wire/subscription.hpp"
#include "protocol/wire/text.hpp"

// What clients send. Each comment begins with who may send it, and when.

namespace pasch::protocol {

Cleaner check_new_token, clean_name_or_none, clean_emoji_or_none;

/// First message; a spectator may send it again. Takes a new seat by `name`, resumes one by `token`, or watches.
struct Join {
    std::optional<std::string> name{};
    std::optional<std::string> token{};
    bool spectate = false;   ///< Behind a closed door it needs a `token`, here or as `Authorization: Bearer`.
    bool next_game = false;  ///< During a game, wait for the next one instead of getting `wrong_phase`.
    /// 32 random hex digits: the new seat's token, or with `token` a further device. Sending it again resumes.
    std::string new_token{};
    bool daily =
        false;  ///< With a member's `token`: this connection plays their [game of the day](#the-game-of-the-day).
};
PASCH_MESSAGE(Join, "join", (), (name, token, spectate, next_game, new_token, daily))
PASCH_MEMBER(Join, new_token, .clean = check_new_token)
void check_json(const JsonReader& json, const Join& join);

/// Anyone, any time. Answered by `pong`.
struct Ping {
    std::optional<bool> looking{};  ///< `true` holds the seat's notices back for 20 s, and `false` ends that.
};
PASCH_MESSAGE(Ping, "ping", (), (looking))

// Moves.

/// Mover. Throws the dice that are not `held`.
struct Roll {
    Step step = 0;
    rules::Held held{};
    bool bonus = false;   ///< `true` for a fourth or later throw, and only then.
    std::string nonce{};  ///< The thrower's [share in the dice](fairness.md).
};
PASCH_MESSAGE(Roll, "roll", (step), (held, bonus, nonce))
PASCH_MEMBER(Roll, nonce, .most = max_nonce_bytes)

/// Mover. Shows the others which dice are set aside.
struct Hold {
    Step step = 0;
    rules::Held held{};
};
PASCH_MESSAGE(Hold, "hold", (step, held))

/// Mover. Fills a field.
struct Score {
    Step step = 0;
    rules::Field field{};
    int column = 0;
};
PASCH_MESSAGE(Score, "score", (step, field), (column))

/// What a player says of their own dice.
struct Writing {
    rules::Field field{};
    int points = 0;
    int column = 0;
    std::optional<bool> is_double{};  ///< Needed only if those points can be a double or none.
    bool five_alike = false;          ///< The dice were five alike, for an extra or a joker.
    int bonus_throws = 0;             ///< How many were spent.
    PlayerId player{};                ///< From the host: whose entry it is.
};
PASCH_DESCRIBE(Writing, (), (field, points), (column, is_double, five_alike, bonus_throws, player))
PASCH_MEMBER(Writing, is_double, .key = "double")

/// A player with [own dice](rules.md#own-dice), or the host for them. Fills a field.
struct Write : Writing {
    Step step = 0;
};
PASCH_DESCRIBE(Write, (Writing), (step))
PASCH_TAG(Write, "type", "write")

/// Its player or the host, until the rematch. Replaces a written entry, with the members of `write`.
struct Correct : Writing {
    std::optional<rules::Field> from{};  ///< The entry's field, if it is to move to `field`.
    std::vector<PlayerId> to{};          ///< As for `gift`, if it becomes a double. Absent, the next in order get it.
    bool anyway = false;                 ///< Go on after `gift_spent`: what was spent stays spent.
};
PASCH_DESCRIBE(Correct, (Writing), (), (from, to, anyway))
PASCH_TAG(Correct, "type", "correct")

/// Giver. Names one player for each throw: `["p2","p2"]` under `one`, `["p2","p3"]` under `split`.
struct Gift {
    Step step = 0;
    std::vector<PlayerId> to{};
    PlayerId player{};  ///< From the host: a giver with own dice.
};
PASCH_MESSAGE(Gift, "gift", (step, to), (player))

/// The player in `turn.takeback`. Takes the last entry back.
struct Takeback {
    Step step = 0;
    PlayerId player{};  ///< From the host: a player with own dice.
};
PASCH_MESSAGE(Takeback, "takeback", (step), (player))

/// Mover, if the rules or their handicap allow hints. Answered by `hint` once the coach is ready.
struct Hint {
    Step step = 0;
};
PASCH_MESSAGE(Hint, "hint", (step))

// The pace of a game.

/// A player of a slow game. Stops the clock, or with `false` starts it again with a whole turn.
struct Pause {
    bool paused = true;
};
PASCH_MESSAGE(Pause, "pause", (), (paused))

/// A player. Sends a notice to that person, or to all who have a move to make. Each gets one a turn.
struct Nudge {
    std::optional<PlayerId> player{};
};
PASCH_MESSAGE(Nudge, "nudge", (), (player))
PASCH_MEMBER(Nudge, player, .or_null = true)
void check_json(const JsonReader& json, const Nudge& nudge);

/// Host. Lets the bots move without their pauses, or with `false` take their time again.
struct Hurry {
    bool hurry = true;
};
PASCH_MESSAGE(Hurry, "hurry", (), (hurry))

/// Host. Lets a bot play for an absent player until they return. Without `level` it sends that bot away.
struct StandIn {
    PlayerId player{};
    std::optional<BotLevel> level{};
};
PASCH_MESSAGE(StandIn, "stand_in", (player), (level))
PASCH_MEMBER(StandIn, level, .or_null = true)

/// Host, in the first third of a game. Seats a person who waits for the next one.
struct DealIn {
    PlayerId player{};
    std::optional<bool> own_dice{};  ///< Absent, it stays as it was for them.
};
PASCH_MESSAGE(DealIn, "deal_in", (player), (own_dice))

/// Host. Ends the running game early.
struct EndGame {};
PASCH_MESSAGE(EndGame, "end_game", ())

/// Host, after a game. Goes back to the lobby with the same seats and rules.
struct Rematch {};
PASCH_MESSAGE(Rematch, "rematch", ())

// The lobby.

/// Host, lobby. Changes any of the [house rules](rules.md#house-rules).
struct Configure {
    GivenRules change{};
};
PASCH_MESSAGE(Configure, "configure", (change))
PASCH_MEMBER(Configure, change, .key = "rules")

/// Host, lobby. Keeps the present rules under this name, in place of any that have it.
struct SaveRules {
    std::string name{};
};
PASCH_MESSAGE(SaveRules, "save_rules", (name))
PASCH_MEMBER(SaveRules, name, .clean = clean_name)

/// Host, lobby.
struct ForgetRules {
    std::string name{};
};
PASCH_MESSAGE(ForgetRules, "forget_rules", (name))
PASCH_MEMBER(ForgetRules, name, .clean = clean_name)

/// Host, lobby. Replaces a seat's [handicap](rules.md#handicaps).
struct SetHandicap {
    PlayerId player{};
    int bonus_throws = 0;
    int points = 0;
    bool hints = false;
};
PASCH_MESSAGE(SetHandicap, "handicap", (player), (bonus_throws, points, hints))
PASCH_MEMBER(SetHandicap, bonus_throws, .range = rules::allowed::handicap_throws)
PASCH_MEMBER(SetHandicap, points, .range = rules::allowed::handicap_points)

/// Host, lobby. Lists every seated player once.
struct Reorder {
    std::vector<PlayerId> seats{};
};
PASCH_MESSAGE(Reorder, "reorder", (seats))

/// Host, lobby. Seats a [bot](coach.md#bots).
struct AddBot {
    BotLevel level{};
};
PASCH_MESSAGE(AddBot, "add_bot", (level))

/// Host, lobby. Seats a person who has no device here, with their own dice. They can claim the seat by knocking.
struct AddPlayer {
    std::string name{};
};
PASCH_MESSAGE(AddPlayer, "add_player", (name))

/// Host or that player, lobby. Says whether they throw [their own dice](rules.md#own-dice).
struct OwnDice {
    PlayerId player{};
    bool own = true;
};
PASCH_MESSAGE(OwnDice, "own_dice", (player, own))

/// Host or that player, lobby. Changes `room.sitting_out` for the next game.
struct SitOut {
    PlayerId player{};
    bool out = true;
};
PASCH_MESSAGE(SitOut, "sit_out", (player, out))

/// Host, lobby. Needs two or more players, or with `solo` exactly one.
struct Start {
    std::optional<std::vector<PlayerId>> without{};  ///< Who waits for the next game, in place of `room.sitting_out`.
    bool solo = false;
};
PASCH_MESSAGE(Start, "start", (), (without, solo))

/// Owner, any phase. Starts a game of the sender against bots.
struct QuickStart {
    std::optional<std::vector<BotLevel>> against{};  ///< Their levels, or `[]` for solo. Absent, the bots stay.
    bool replace = false;                            ///< End a running game instead of getting `wrong_phase`.
};
PASCH_MESSAGE(QuickStart, "quick_start", (), (against, replace))
PASCH_MEMBER(QuickStart, against, .most = 16, .entry_name = "bots")

/// Host. Hands the role on.
struct PassHost {
    PlayerId player{};
};
PASCH_MESSAGE(PassHost, "pass_host", (player))

/// A member; before the first game, anyone with a seat. Takes over from [an idle host](rules.md#the-host).
struct ClaimHost {};
PASCH_MESSAGE(ClaimHost, "claim_host", ())

// People.

/// Anyone with a seat.
struct Chat {
    std::string text{};
};
PASCH_MESSAGE(Chat, "chat", (text))
PASCH_MEMBER(Chat, text, .clean = clean_chat)

/// Anyone with a seat.
struct React {
    Reaction reaction{};
};
PASCH_MESSAGE(React, "react", (reaction))

/// Anyone with a seat. A name cannot change during one's game.
struct Profile {
    std::optional<std::string> name{};
    std::optional<int> colour{};
    std::optional<std::string> emoji{};  ///< One character, or `""`.
};
PASCH_MESSAGE(Profile, "profile", (), (name, colour, emoji))
PASCH_MEMBER(Profile, colour, .range = colours)
PASCH_MEMBER(Profile, emoji, .clean = clean_emoji_or_none)

struct PushKeys {
    std::string p256dh{};
    std::string auth{};
};
PASCH_DESCRIBE(PushKeys, (), (p256dh, auth))
PASCH_MEMBER(PushKeys, p256dh, .most = max_key_bytes)
PASCH_MEMBER(PushKeys, auth, .most = max_key_bytes)

struct PushTarget {
    std::string endpoint{};
    PushKeys keys{};
};
PASCH_DESCRIBE(PushTarget, (), (endpoint, keys))
PASCH_MEMBER(PushTarget, endpoint, .most = max_endpoint_bytes)

/// Anyone with a seat. Changes where this device's [notices](notices.md) go, and is answered by `notify`.
struct Notify {
    std::optional<PushTarget> push{};          ///< A browser's subscription, with `endpoint` and `keys`.
    std::optional<std::string> unsubscribe{};  ///< An endpoint.
    std::optional<bool> ntfy{};                ///< `true` gives the device a random topic, unless it has one.
    std::string topic_pass{};                  ///< With `ntfy`: from an answer at another table, to get that topic.
    std::optional<Language> language{};        ///< Of what this message names; at first `en`.
    std::optional<bool> daily{};  ///< Whether what this message names hears of the game of the day; at first not.
    bool test = false;            ///< Send a notice to what this message names, or else to all.
};
PASCH_MESSAGE(Notify, "notify", (), (push, unsubscribe, ntfy, topic_pass, language, daily, test))
PASCH_MEMBER(Notify, topic_pass, .most = max_key_bytes)

/// Anyone with a seat. Gives it up, on all devices.
struct Leave {};
PASCH_MESSAGE(Leave, "leave", ())

/// Host or owner. Takes a seat away, as far as the sender's [role](club.md) allows.
struct Remove {
    PlayerId player{};
    bool bar = false;  ///< An owner bars the name too, which closes the door.
};
PASCH_MESSAGE(Remove, "remove", (player), (bar))

// The door.

/// Anyone, also before `join`. [Asks to be let in](#devices-and-knocks) under a `name`, or with `watch` as a screen.
struct Knock {
    std::string new_token{};
    std::optional<std::string> name{};
    bool watch = false;
};
PASCH_MESSAGE(Knock, "knock", (new_token), (name, watch))
PASCH_MEMBER(Knock, new_token, .clean = check_new_token)
void check_json(const JsonReader& json, const Knock& knock);

/// Whoever knocked. Goes on waiting after a reconnect.
struct AwaitKnock {
    std::string token{};
};
PASCH_MESSAGE(AwaitKnock, "await_knock", (token))

/// Whoever knocked.
struct CancelKnock {
    std::string token{};
};
PASCH_MESSAGE(CancelKnock, "cancel_knock", (token))

/// Member. Lets in, or turns away.
struct Admit {
    int knock = 0;
    bool ok = false;
};
PASCH_MESSAGE(Admit, "admit", (knock, ok))
PASCH_MEMBER(Admit, knock, .range = knock_numbers)

/// Its person, or an owner.
struct ConfirmDevice {
    DeviceId device{};
};
PASCH_MESSAGE(ConfirmDevice, "confirm_device", (device))

/// Its person; an owner, if it is unconfirmed or a screen; whoever let a screen in. The last confirmed one stays.
struct RemoveDevice {
    DeviceId device{};
};
PASCH_MESSAGE(RemoveDevice, "remove_device", (device))

// Owning.

/// Owner. Names the room, or with `""` unnames it; closes or opens its door.
struct SetClub {
    std::optional<std::string> name{};
    std::optional<bool> closed{};
};
PASCH_MESSAGE(SetClub, "set_club", (), (name, closed))
PASCH_MEMBER(SetClub, name, .clean = clean_name_or_none)

/// Owner. The last owner stays.
struct SetOwner {
    PlayerId player{};
    bool owner = false;
};
PASCH_MESSAGE(SetOwner, "set_owner", (player, owner))

/// Owner.
struct Unbar {
    std::string name{};
};
PASCH_MESSAGE(Unbar, "unbar", (name))
PASCH_MEMBER(Unbar, name, .clean = clean_name)

/// Owner. Counts one person's results, past and future, as another's: by `name` and `into`, or the ids `from` and `to`.
struct Merge {
    std::string name{};
    std::string into{};
    std::optional<PlayerId> from{};
    std::optional<PlayerId> to{};
};
PASCH_MESSAGE(Merge, "merge", (), (name, into, from, to))
PASCH_MEMBER(Merge, name, .clean = clean_name)
PASCH_MEMBER(Merge, into, .clean = clean_name)
void check_json(const JsonReader& json, const Merge& merge);

/// Owner. Gives the room a new code. All get `room_not_found`, and can [find it again](#finding-a-room-again).
struct NewLink {};
PASCH_MESSAGE(NewLink, "new_link", ())

/// Owner. All get `room_not_found`. The room can be restored for 30 days, unless `erase` is `true`.
struct DeleteRoom {
    bool erase = false;
};
PASCH_MESSAGE(DeleteRoom, "delete_room", (), (erase))

using Command = std::variant<Join, Ping, Roll, Hold, Score, Write, Correct, Gift, Takeback, Hint, Pause, Nudge, Hurry,
                             StandIn, DealIn, EndGame, Rematch, Configure, SaveRules, ForgetRules, SetHandicap, Reorder,
                             AddBot, AddPlayer, OwnDice, SitOut, Start, QuickStart, PassHost, ClaimHost, Chat, React,
                             Profile, Notify, Leave, Remove, Knock, AwaitKnock, CancelKnock, Admit, ConfirmDevice,
                             RemoveDevice, SetClub, SetOwner, Unbar, Merge, NewLink, DeleteRoom>;

using MessageId = std::optional<std::int64_t>;

struct Request {
    MessageId id;  ///< Known even for most bad messages.
    std::expected<Command, Error> command;
};

Request decode_request(std::string_view text);

}  // namespace pasch::protocol
