#pragma once

#include "protocol/records/league.hpp"
#include "rooms/ports/store.hpp"
#include "storage/db/database.hpp"

// Keeps what `protocol::league_of` makes of a room's results and its `people`, so that reading a page of it costs the
// same however many games there are. Whatever writes runs within a transaction.

namespace pasch::storage {

protocol::Merges read_merges(Database& database, rooms::RoomKey room);

/// The year in the server's time zone.
int season_of(rooms::Time time);

/// Those that were played here and those from paper, in the order in which the league takes them. A damaged one is left
/// out.
std::vector<protocol::Result> read_results(Database& database, rooms::RoomKey room);

/// For a result that has just been stored. If it is not the latest, the league is outdated instead.
void add_to_league(Database& database, rooms::RoomKey room, protocol::Result result);

void mark_league_outdated(Database& database, rooms::RoomKey room);
bool is_league_outdated(Database& database, rooms::RoomKey room);

/// The rows in which a stored league differs from the one that its results and merges give.
struct LeagueUpdate {
    std::optional<std::int64_t> changes{};  ///< From `outdated_leagues`.
    bool replaces_all = false;              ///< The stored league is damaged.
    protocol::League changed{};
    std::vector<int> former_seasons{};
    std::vector<std::pair<int, protocol::Entrant>> former_entries{};
    std::vector<protocol::Result> rated_anew{};

    bool empty() const { return changed.empty() && former_seasons.empty() && rated_anew.empty() && !replaces_all; }
};

/// Only reads, and replays no game. A damaged result or merge is left out.
LeagueUpdate plan_league_update(Database& database, rooms::RoomKey room);

/// Does nothing if the league was outdated again meanwhile, since a later update then follows.
void update_league(Database& database, rooms::RoomKey room, const LeagueUpdate& update);

/// Both steps at once, for where no move waits.
void rebuild_league(Database& database, rooms::RoomKey room);
void rebuild_outdated_leagues(Database& database);

/// If the server's time zone has changed since the last call, outdates the leagues in which a game may change its
/// season.
void follow_time_zone(Database& database);

/// From a row of `league_entries` that begins with person, bot, name, rating and figures.
std::pair<protocol::Entrant, protocol::LeagueEntry> read_entry(const Query& row);

/// The latest played first; none for a season without a rated game.
std::vector<protocol::RuleSet> read_rule_sets(Database& database, rooms::RoomKey room, int season);

/// The seasons that have a rated game, the latest first, and so `protocol::all_time` last.
std::vector<int> read_seasons(Database& database, rooms::RoomKey room);

}  // namespace pasch::storage
