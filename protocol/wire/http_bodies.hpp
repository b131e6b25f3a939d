#pragma once

#include <expected>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/wire/json_reader.hpp"
#include "protocol/wire/messages.hpp"

// The bodies of the HTTP requests that open, find and subscribe to rooms, and their answers.

namespace pasch::protocol {

/// The body of every 4xx and 5xx answer.
struct HttpFailure : Error {
    std::optional<double> progress{};  ///< Of a review that is not ready.
};
PASCH_DESCRIBE(HttpFailure, (Error), (), (progress))
PASCH_MEMBER(HttpFailure, progress, .range = chances)

/// The body of `POST /api/rooms`, which may be empty.
struct NewRoom {
    rules::HouseRules rules{};
    std::string password{};   ///< The server's, for [whoever needs it](hosting.md#who-can-open-a-table).
    std::string new_token{};  ///< Whoever joins with it owns the room. Without it, the first to sit does.
    bool own = false;         ///< Marks it as a table for playing alone.
};
PASCH_DESCRIBE(NewRoom, (), (), (rules, password, new_token, own))
PASCH_MEMBER(NewRoom, new_token, .clean = check_new_token)

/// The answer of `POST /api/rooms`.
struct CreatedRoom {
    std::string code{};
};
PASCH_DESCRIBE(CreatedRoom, (), (code))
PASCH_MEMBER(CreatedRoom, code, .pattern = room_code_pattern)

/// The body of `POST /api/rooms/{code}/find`.
struct FindRequest {
    std::string token{};
    bool restore = false;  ///< Brings a deleted room back.
};
PASCH_DESCRIBE(FindRequest, (), (token), (restore))

BOOST_DEFINE_FIXED_ENUM_CLASS(DailyProgress, std::uint8_t, open, begun, done)

/// What the holder of a seat learns of a room without entering it.
struct RoomCard {
    std::string code{};  ///< The present one, whichever was asked for.
    std::string name{};
    std::vector<std::string> players{};  ///< Up to 8 names.
    Phase phase{};
    Time used_at{};
    std::optional<Time> kept_until{};  ///< When a deleted room will be erased.
    bool your_turn = false;
    std::optional<Time> deadline{};
    bool paused = false;
    PlayerId player{};      ///< The holder.
    bool own = false;       ///< It is their table for playing alone.
    bool last_key = false;  ///< This is the only confirmed device of any owner.
    /// The holder's game of the day, at their own table and wherever someone has played one in the last 7 days.
    std::optional<DailyProgress> daily{};
};
PASCH_DESCRIBE(RoomCard, (),
               (code, name, players, phase, your_turn, deadline, paused, used_at, kept_until, player, own, last_key),
               (daily))
PASCH_MEMBER(RoomCard, code, .pattern = room_code_pattern)
PASCH_MEMBER(RoomCard, player, .or_null = true)

struct SeatToFind {
    std::string code{};
    std::string token{};
};
PASCH_DESCRIBE(SeatToFind, (), (code, token))

/// The body of `POST /api/rooms/{code}/find-all`.
struct FindAllRequest {
    std::vector<SeatToFind> seats{};
};
PASCH_DESCRIBE(FindAllRequest, (), (seats))
PASCH_MEMBER(FindAllRequest, seats, .most = 100, .entry_name = "seats")

/// The answer of `POST /api/rooms/{code}/find-all`.
struct FoundRooms {
    Time now{};
    std::vector<std::optional<RoomCard>> rooms{};
};
PASCH_DESCRIBE(FoundRooms, (), (now, rooms))

/// The body of `POST /api/rooms/{code}/notify-all`.
struct NotifyAllRequest : FindAllRequest {
    Notify wish{};
};
PASCH_DESCRIBE(NotifyAllRequest, (FindAllRequest), (wish))
PASCH_MEMBER(NotifyAllRequest, wish, .is_flat = true)

/// The answer of `POST /api/rooms/{code}/notify-all`.
struct NotifiedSeats {
    std::vector<std::optional<NotifyAnswer>> seats{};
    std::vector<ServiceAnswer> tests{};
};
PASCH_DESCRIBE(NotifiedSeats, (), (seats, tests))

/// The answer of `GET /api/seats`.
struct SpareSeats {
    std::string seats{};
};
PASCH_DESCRIBE(SpareSeats, (), (seats))

/// Whether a request has passed a proxy. A `silent` one does not say for whom.
BOOST_DEFINE_FIXED_ENUM_CLASS(Proxy, std::uint8_t, none, trusted, untrusted, silent)

/// The answer of `GET /api/check`: how the request has reached the server.
struct Approach {
    std::string address{};  ///< Whose rates it counts against.
    bool is_private_address = false;
    Proxy proxy{};
    bool https = false;  ///< A proxy says so.
};
PASCH_DESCRIBE(Approach, (), (address, is_private_address, proxy, https))

/// A problem with the body is the error `fault`. One with its `rules`, if it may have any, is `bad_rules`.
template <Described Body>
std::expected<Body, Error> decode_body(std::string_view text, ErrorCode fault = ErrorCode::bad_message) {
    JsonDocument document(text);
    const JsonReader given = document.root()["rules"];
    GivenRules rules;
    if constexpr (requires(Body body) { body.rules; }) {
        if (given) given.read(rules);
    }
    if (const auto sound = document.checked(true); !sound) return refusal(ErrorCode::bad_message, sound.error());
    if (!rules) return refusal(ErrorCode::bad_rules, rules.error());

    auto body = document.checked(document.root().as<Body>());
    if (!body) return refusal(fault, body.error());
    return std::move(*body);
}

inline std::expected<NewRoom, Error> decode_new_room(std::string_view body) {
    auto room = decode_body<NewRoom>(body.empty() ? "{}" : body);
    if (room) room->password = clean_password(room->password);
    return room;
}

}  // namespace pasch::protocol
