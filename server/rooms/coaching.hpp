#pragma once

#include <expected>
#include <optional>
#include <string>

#include "coach/tables.hpp"
#include "rooms/change.hpp"
#include "rooms/table.hpp"
#include "rules/decide.hpp"

// What a room asks of the coach: bots' moves and hints. Nothing here waits for the solver.

namespace pasch::rooms {

/// A game has to be running.
const Member& mover_of(const Table& table);

/// The level of the bot whose move it is, be it a player or a stand-in.
std::optional<protocol::BotLevel> bot_to_move(const Table& table);

/// Long enough for people to see what has happened, and to take an entry back.
Duration pause_before_move(const Match& match);

/// Whether this bot could move better if it waited for the solver.
bool needs_solver(protocol::BotLevel level, const rules::Game& game, coach::Tables& tables);

/// Without any table, an expert plays as a medium bot.
rules::Move bot_move(protocol::BotLevel level, const rules::Game& game, coach::Tables& tables);

/// The `hint` message for the mover, or nothing while its table is being solved.
std::expected<std::optional<std::string>, Error> hint_for(const Match& match, coach::Tables& tables);

/// Lets the table see that the mover has had a hint.
Change count_hint(Table& table);

/// Has the table of a running game with hints or an expert solved ahead of need, and kept in memory.
void keep_table_ready(const Table& table, coach::Tables& tables);

}  // namespace pasch::rooms
