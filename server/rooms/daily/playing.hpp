#pragma once

#include "rooms/command.hpp"

// How the game of the day changes.
namespace pasch::rooms {

/// Makes sure that the room has today's game. The rules follow the table's until someone has thrown.
Objection open_daily(RoomState& state, const Context& context);

/// That person's game, as far as they have played it. The room has to have one.
protocol::DailyGame daily_game_of(const RoomState& state, PlayerId player);

/// Whose attempt the person plays. People who were merged share one, so that nobody gets a second try.
PlayerId attempt_holder(const RoomState& state, PlayerId player);

/// For a connection that joined on `day`. Takes `roll`, `hold` and `score`.
ActResult play_daily(RoomState& state, const Context& context, protocol::Day day, const protocol::Command& command);

}  // namespace pasch::rooms
