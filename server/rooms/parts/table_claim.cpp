#include "rooms/parts/table_claim.hpp"

#include <algorithm>
#include <utility>

namespace pasch::rooms {

void TableClaim::notice(Change&) {
    const RoomState& state = room().state;
    coach::ValueTables& tables = room().services.tables;
    if (state.phase() != Phase::playing) {
        if (std::exchange(is_claimed_, false)) tables.release(coach::table_rules_of(state.rules));
        return;
    }

    const auto uses_table = [&](const Occupant& occupant) {
        const bool may_ask = state.rules.hints || occupant.handicap.hints;
        return !occupant.left && (may_ask || occupant.playing_bot() == protocol::BotLevel::expert);
    };
    if (!std::ranges::any_of(state.occupants, uses_table)) return;
    tables.keep_ready(state.match->game());
    is_claimed_ = true;
}

}  // namespace pasch::rooms
