#pragma once

#include "protocol/wire/commands.hpp"
#include "rooms/commands/command.hpp"

// Where a seat's notices go. No other client is shown any of this.

namespace pasch::rooms {

/// Changes the sender's subscriptions, sends the test notice if they ask for one, and returns their answer.
std::expected<protocol::NotifyView, Error> subscribe(RoomState& state, const CommandContext& context,
                                                     const protocol::Notify& command);

}  // namespace pasch::rooms
