#include "rooms/parts/table_claim.hpp"

#include <algorithm>

#include "rooms/parts/bots.hpp"

namespace pasch::rooms {

void TableClaim::notice(Change&) {
    const RoomState& state = room().state;
    coach::ValueTables& tables = room().services.tables;
    if (state.phase() != Phase::playing) {
        claim_.reset();
        return;
    }

    const auto uses_table = [&](const Occupant& occupant) {
        const bool may_ask = state.may_have_hints(occupant) && !room().audience.empty();
        return !occupant.left && (may_ask || uses_solver(occupant.playing_bot()));
    };
    if (!std::ranges::any_of(state.occupants, uses_table)) return;
    if (!claim_) claim_ = tables.claim(coach::table_rules_of(state.rules));
    tables.keep_ready(state.match->game());
}

}  // namespace pasch::rooms
