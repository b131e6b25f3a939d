#pragma once

#include <string_view>

#include "protocol/commands.hpp"
#include "rooms/change.hpp"
#include "rooms/table.hpp"

// Who has a seat, and who is host.

namespace pasch::rooms {

/// Seats a newcomer, whose key will be `token`, as the table's last member.
Outcome sit_down(Table& table, const Occasion& occasion, const protocol::JoinByName& command, std::string_view token);

/// Whose seat the token opens; `nobody` if none.
PlayerId owner_of(const Table& table, std::string_view token);

/// Makes `token` the only key to an absent player's seat.
Outcome hand_over(Table& table, const Occasion& occasion, PlayerId player, std::string_view token);

Outcome act(Table& table, const Occasion& occasion, const protocol::Leave& command);
Outcome act(Table& table, const Occasion& occasion, const protocol::Remove& command);

Outcome act(Table& table, const Occasion& occasion, const protocol::AddBot& command);
Outcome act(Table& table, const Occasion& occasion, const protocol::StandIn& command);

/// A player with a token connects, and takes their seat back from a bot that stood in.
Change come_back(Table& table, PlayerId player);

Change pass_host(Table& table, PlayerId player);

/// The first person in seat order who is connected and could be host; `nobody` if there is none.
PlayerId first_present(const Table& table);

}  // namespace pasch::rooms
