#pragma once

#include <expected>
#include <optional>

#include "rooms/change.hpp"
#include "rooms/table.hpp"

// The checks that many commands begin with. Each gives the refusal, or nothing if all is well.

namespace pasch::rooms {

using Objection = std::optional<std::unexpected<Error>>;

inline Objection unless_seated(const Occasion& occasion) {
    if (occasion.sender != PlayerId::nobody) return std::nullopt;
    return refusal(ErrorCode::not_joined, "A spectator cannot do that; take a seat first.");
}

inline Objection unless_host(const Table& table, const Occasion& occasion) {
    if (occasion.sender != PlayerId::nobody && occasion.sender == table.host) return std::nullopt;
    return refusal(ErrorCode::not_host, "Only the host can do that.");
}

inline Objection unless_in(Phase phase, const Table& table) {
    if (table.phase() == phase) return std::nullopt;
    if (phase == Phase::lobby) return refusal(ErrorCode::wrong_phase, "That is possible only in the lobby.");
    if (phase == Phase::playing) return refusal(ErrorCode::wrong_phase, "No game is running.");
    return refusal(ErrorCode::wrong_phase, "That is possible only after a game.");
}

inline Objection unless_host_in(Phase phase, const Table& table, const Occasion& occasion) {
    if (auto objection = unless_host(table, occasion)) return objection;
    return unless_in(phase, table);
}

inline Objection unless_store_has_room(const Table& table, const Occasion& occasion) {
    if (table.phase() == Phase::playing || !occasion.services.store.is_full()) return std::nullopt;
    return refusal(ErrorCode::server_full, "The server's data has reached its size limit. Only running games go on.");
}

}  // namespace pasch::rooms
