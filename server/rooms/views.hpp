#pragma once

#include "protocol/messages.hpp"
#include "rooms/change.hpp"
#include "rooms/table.hpp"

// What clients may see of a table. The views borrow from it.

namespace pasch::rooms {

protocol::Parts whole_of(const Table& table);
protocol::Parts parts_touched_by(const Change& change, const Table& table);

/// For a spectator, `player` is `nobody` and the token is ignored.
protocol::Welcome welcome_to(const Table& table, PlayerId player, std::string_view token, Time now);

}  // namespace pasch::rooms
