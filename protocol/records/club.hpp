#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "protocol/wire/game_log.hpp"

// A room's past: its games and its league. docs/protocol.md gives the meaning of each member.

namespace pasch::protocol {

/// Whose best column under the same scoring rules a game has beaten. Stored games hold these numbers.
BOOST_DEFINE_FIXED_ENUM_CLASS(Best, std::uint8_t, none, personal, club)

/// What a game changed for one player.
struct Rated {
    double rating = 0;
    double change = 0;
    Best best{};

    bool operator==(const Rated&) const = default;
};

struct Placing {
    Participant player{};
    int total = 0;
    bool won = false;
    bool left = false;
    bool had_stand_in = false;
    int hints = 0;
    std::optional<Rated> rated{};  ///< None unless the game counted for this player.

    bool operator==(const Placing&) const = default;
};

struct PastGame {
    int number = 0;
    Time ended_at{};
    bool ended_early = false;
    std::vector<Placing> placings{};  ///< By seat.
    bool is_friendly = false;
};

/// Of one game, or added up over many.
struct Tally {
    std::int64_t games = 0;
    std::int64_t wins = 0;
    std::int64_t shared_wins = 0;
    std::int64_t columns = 0;
    std::int64_t points = 0;  ///< Of the columns, without their factors or a handicap.
    std::int64_t best_column = 0;
    std::int64_t doubles = 0;
    std::int64_t throws_given = 0;
    std::int64_t throws_received = 0;

    bool operator==(const Tally&) const = default;
};

struct LeagueRow {
    std::string name{};
    std::optional<BotLevel> bot{};
    Tally tally{};
};

template <typename Item>
struct Page {
    std::vector<Item> items{};
    std::optional<int> next{};  ///< The `from` of the following page.
};

/// By seat, for a game whose moves fit together. What was taken back does not count.
std::vector<Tally> tally_up(const GameLog& log);

std::string encode_page(const Page<PastGame>& page);
std::string encode_page(const Page<LeagueRow>& page);

}  // namespace pasch::protocol
