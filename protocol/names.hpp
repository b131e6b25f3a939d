#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "protocol/basics.hpp"
#include "rules/house_rules.hpp"

// The wire names of enumerators. Each list is in the order of its enum.

namespace pasch::protocol {

template <typename... Literals>
constexpr auto name_list(const Literals&... names) {
    return std::array{std::string_view(names)...};
}

template <typename Enum>
inline constexpr auto names = nullptr;

template <>
inline constexpr auto names<rules::Field> =
    name_list("ones", "twos", "threes", "fours", "fives", "sixes", "pair", "two_pairs", "three_of_a_kind",
              "four_of_a_kind", "full_house", "small_straight", "large_straight", "five_of_a_kind", "chance");
template <>
inline constexpr auto names<rules::ColumnOrder> = name_list("one_by_one", "whole_sheet");
template <>
inline constexpr auto names<rules::GiftPolicy> = name_list("all", "one", "split", "none");
template <>
inline constexpr auto names<rules::GiftChoice> = name_list("giver", "next", "trailing");
template <>
inline constexpr auto names<Phase> = name_list("lobby", "playing", "finished");
template <>
inline constexpr auto names<Actor> = name_list("player", "clock", "host", "bot");
template <>
inline constexpr auto names<BotLevel> = name_list("easy", "medium", "expert");
template <>
inline constexpr auto names<Reaction> = name_list("clap", "wow", "laugh", "cry", "luck");
template <>
inline constexpr auto names<ErrorCode> = name_list(
    "bad_message", "rate_limited", "room_not_found", "room_damaged", "storage_failed", "not_joined", "bad_token",
    "bad_name", "name_taken", "room_full", "not_host", "wrong_phase", "bad_rules", "bad_player", "too_few_players",
    "server_full", "stale_step", "not_your_turn", "illegal_move", "not_found", "method_not_allowed", "too_large",
    "upgrade_required", "host_active", "coach_busy", "bad_position", "game_not_found", "bad_password");

template <typename Enum>
concept Named = requires { names<Enum>.size(); };

template <Named Enum>
constexpr std::string_view name_of(Enum value) {
    return names<Enum>.at(static_cast<std::size_t>(value));
}

template <Named Enum>
constexpr std::optional<Enum> from_name(std::string_view name) {
    const auto found = std::ranges::find(names<Enum>, name);
    if (found == names<Enum>.end()) return std::nullopt;
    return static_cast<Enum>(found - names<Enum>.begin());
}

}  // namespace pasch::protocol
