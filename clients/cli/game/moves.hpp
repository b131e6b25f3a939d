#pragma once

#include "clients/cli/game/commands.hpp"

// The commands of a turn. Each gets what was typed after its word. The server has the last word on the rules.

namespace pasch::cli {

/// By name, or by a beginning that no other name among `players` has.
std::expected<PlayerId, std::string> find_player(std::string_view typed, const View& view,
                                                 const std::vector<PlayerId>& players);

/// Names are parted by commas, or by spaces if they have none of their own.
std::expected<std::vector<PlayerId>, std::string> find_players(std::string_view typed, const View& view,
                                                               const std::vector<PlayerId>& players);

Intent roll(std::string_view typed, const Situation& situation);
Intent keep(std::string_view typed, const Situation& situation);
Intent hold(std::string_view typed, const Situation& situation);
Intent bonus(std::string_view typed, const Situation& situation);
Intent score(std::string_view typed, const Situation& situation);
Intent write(std::string_view typed, const Situation& situation);
Intent correct(std::string_view typed, const Situation& situation);
Intent gift(std::string_view typed, const Situation& situation);
Intent undo(std::string_view typed, const Situation& situation);
Intent hint(std::string_view typed, const Situation& situation);

}  // namespace pasch::cli
