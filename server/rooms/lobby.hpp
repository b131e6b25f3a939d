#pragma once

#include "protocol/commands.hpp"
#include "rooms/change.hpp"
#include "rooms/table.hpp"

// What happens around a game: setting it up, talking, and going back to the lobby.

namespace pasch::rooms {

Outcome act(Table& table, const Occasion& occasion, const protocol::Configure& command);
Outcome act(Table& table, const Occasion& occasion, const protocol::Reorder& command);
Outcome act(Table& table, const Occasion& occasion, const protocol::Start& command);
Outcome act(Table& table, const Occasion& occasion, const protocol::Rematch& command);
Outcome act(Table& table, const Occasion& occasion, const protocol::Chat& command);

}  // namespace pasch::rooms
