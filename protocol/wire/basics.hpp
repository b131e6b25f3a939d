#pragma once

#include <chrono>
#include <cstdint>
#include <expected>
#include <optional>
#include <string>

#include <boost/describe/enum.hpp>

#include "protocol/rules/events.hpp"
#include "protocol/wire/describe.hpp"

namespace pasch::protocol {

inline constexpr int version = 1;

/// Written `p1`, `p2`, …; never used twice in a room.
enum class PlayerId : int { nobody = 0 };  // NOLINT(performance-enum-size): a strong integer, not a list

/// Counts from 1, and is never used twice in a room.
enum class DeviceId : int { none = 0 };  // NOLINT(performance-enum-size): likewise

using rules::Step;

using Duration = std::chrono::milliseconds;
using Time = std::chrono::sys_time<Duration>;

// The enumerators below have the same names on the wire.

BOOST_DEFINE_FIXED_ENUM_CLASS(Phase, std::uint8_t, lobby, playing, finished)

/// Who made a move for a seat. Stored games hold these numbers, so they never change.
BOOST_DEFINE_FIXED_ENUM_CLASS(Actor, std::uint8_t, player, clock, host, bot)

BOOST_DEFINE_FIXED_ENUM_CLASS(BotLevel, std::uint8_t, easy, medium, expert, champion)

/// The build lists the catalogues in `protocol/words` here. English comes first, and so is the default.
BOOST_DEFINE_FIXED_ENUM_CLASS(Language, std::uint8_t, PASCH_LANGUAGES)

BOOST_DEFINE_FIXED_ENUM_CLASS(Reaction, std::uint8_t, clap, wow, laugh, cry, luck)

/// Those from `not_found` on are answers of HTTP alone.
BOOST_DEFINE_FIXED_ENUM_CLASS(ErrorCode, std::uint8_t, bad_message, rate_limited, room_not_found, room_damaged,
                              storage_failed, not_joined, bad_token, bad_name, name_taken, room_full, not_host,
                              wrong_phase, bad_rules, bad_player, too_few_players, server_full, stale_step,
                              not_your_turn, illegal_move, host_active, coach_busy, not_owner, not_member, door_closed,
                              barred, bad_subscription, unconfirmed, gift_spent, not_found, method_not_allowed,
                              too_large, upgrade_required, bad_position, game_not_found, bad_password, bad_results)

/// Bounds `--max-seats`, and so every list of players.
inline constexpr int most_seats = 1000;

inline constexpr int chat_lines_kept = 50;

inline constexpr std::size_t max_name_bytes = 256;
inline constexpr std::size_t max_nonce_bytes = 128;
inline constexpr rules::Range colours{0, 7};
inline constexpr rules::Range knock_numbers{1000, 9999};
inline constexpr rules::Range faces{1, rules::face_count};
inline constexpr rules::Range column_indexes{0, rules::most_columns - 1};
inline constexpr rules::Range chances{0, 1};
inline constexpr std::string_view room_code_pattern = "^[0-9A-HJKMNP-TV-Z]{8,9}$";

template <typename Value>
using ByPlayer = Entries<PlayerId, Value>;

/// What a player has chosen for their playing piece.
struct Look {
    std::optional<int> colour{};
    std::string emoji{};  ///< `""` if they chose none.

    bool operator==(const Look&) const = default;
};
PASCH_DESCRIBE(Look, (), (colour, emoji))
PASCH_MEMBER(Look, colour, .range = colours)

struct Error {
    ErrorCode code{};
    std::string message{};  ///< English, and names the cause.
};
PASCH_DESCRIBE(Error, (), (code, message))
PASCH_MEMBER(Error, code, .is_open = true)

inline std::unexpected<Error> refusal(ErrorCode code, std::string message) {
    return std::unexpected(Error{code, std::move(message)});
}

}  // namespace pasch::protocol
