#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "protocol/records/club.hpp"

// A room's league by rating. docs/club.md explains the method, and docs/protocol.md each member.

namespace pasch::protocol {

inline constexpr double first_rating = 1000;

/// A season is a calendar year in UTC, or this one, which holds all games.
inline constexpr int all_time = 0;

int season_of(Time time);

/// Elo for several players: each pair of them is a game that the higher total wins, and a player's change is the mean
/// over their pairs. The two lists are in the same order, and so is the result. The changes add up to 0.
std::vector<double> rating_changes(std::span<const double> ratings, std::span<const int> totals);

/// The rules that decide what a column is worth, with all others at their defaults. Scores are compared only between
/// games for which these are equal.
rules::HouseRules rules_that_score(const rules::HouseRules& rules);

struct RuleSet {
    int id = 0;
    rules::HouseRules rules{};
};

/// How often one player has finished ahead of another, behind, and level.
struct Duel {
    std::string name{};
    std::optional<BotLevel> bot{};
    std::int64_t ahead = 0;
    std::int64_t behind = 0;
    std::int64_t level = 0;
};

struct Standing {
    std::string name{};
    std::optional<BotLevel> bot{};
    double rating = first_rating;
    Tally tally{};                 ///< Its columns, points and best column are those under the chosen rule set.
    std::vector<double> scores{};  ///< The mean column of each of the latest games under it, oldest first.
    std::vector<Duel> duels{};
};

struct StandingsQuery {
    int season = all_time;
    std::optional<int> rule_set{};  ///< None for that of the season's latest game.
    int from = 1;
};

struct Standings : Page<Standing> {
    int season = all_time;
    std::vector<int> seasons{};
    std::optional<int> rule_set{};
    std::vector<RuleSet> rule_sets{};
};

std::string encode_page(const Standings& standings);

}  // namespace pasch::protocol
