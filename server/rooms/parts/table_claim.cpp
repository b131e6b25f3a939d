#include "rooms/parts/table_claim.hpp"

#include <algorithm>

namespace pasch::rooms {

void TableClaim::notice(Change&) {
    const RoomState& state = room().state;
    coach::ValueTables& tables = room().services.tables;
    if (state.phase() != Phase::playing) {
        claim_.reset();
        return;
    }

    const auto uses_table = [&](const Occupant& occupant) {
        const bool may_ask = (state.rules.hints || occupant.handicap.hints) && !room().audience.empty();
        return !occupant.left && (may_ask || occupant.playing_bot() == protocol::BotLevel::expert);
    };
    if (!std::ranges::any_of(state.occupants, uses_table)) return;
    if (!claim_) claim_ = tables.claim(coach::table_rules_of(state.rules));
    tables.keep_ready(state.match->game());
}

}  // namespace pasch::rooms
