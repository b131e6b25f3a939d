#pragma once

#include <map>

#include "protocol/records/league.hpp"
#include "rooms/ports/store.hpp"
#include "storage/db/database.hpp"

// The table `paper_games`.

namespace pasch::storage {

/// Leaves the league alone. Call it while the people whom a corrected game named are still stored.
void write_paper(Database& database, rooms::RoomKey room, const rooms::PaperWrite& write);
void write_paper_ratings(Database& database, rooms::RoomKey room, const protocol::PastGame& game);

/// The games that have been corrected, as they were first entered. Each total has an entry of its own in `names`.
protocol::PaperSheet read_uncorrected(Database& database, rooms::RoomKey room);

/// Reads a room's games from paper, under their players' present names.
class PaperGames {
public:
    PaperGames(Database& database, rooms::RoomKey room) : database_(database), room_(room) {}

    /// Of one that exists.
    protocol::Result read(int number);

    /// By date. A damaged one is left out.
    std::vector<protocol::Result> read_all();

private:
    protocol::Result result_in(const Query& row);
    const std::string& name_of(rooms::PlayerId person);

    Database& database_;
    rooms::RoomKey room_;
    std::map<rooms::PlayerId, std::string> names_;
};

}  // namespace pasch::storage
