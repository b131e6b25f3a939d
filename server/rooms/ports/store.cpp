#include "rooms/ports/store.hpp"

namespace pasch::rooms {

Movers people_to_move(const Match& match) {
    Movers people;
    for (const rules::Turn& turn : match.game().all_turns()) {
        const protocol::Participant& player = match.setup().players[turn.seat];
        if (!player.bot && match.has_move(player.id))
            people[player.id] = turn.is_late ? TurnKind::late : TurnKind::open;
    }
    return people;
}

Error explain(StoreFault fault) {
    switch (fault) {
        case StoreFault::not_found: return {ErrorCode::room_not_found, "There is no room with that code."};
        case StoreFault::door_closed:
            return {ErrorCode::door_closed, "The door is closed. Send a member's token as `Authorization: Bearer`."};
        case StoreFault::full:
            return {ErrorCode::server_full, "The server has reached its limit and takes no new rooms."};
        case StoreFault::busy:
            return {ErrorCode::server_full, "The server is sending many long records. Try again soon."};
        case StoreFault::damaged: return {ErrorCode::room_damaged, "The room's stored data is damaged."};
        case StoreFault::code_taken:
        case StoreFault::failed: break;
    }
    return {ErrorCode::storage_failed, "The server's disk is full or failing. Try again later."};
}

}  // namespace pasch::rooms
