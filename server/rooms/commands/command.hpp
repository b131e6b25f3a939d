#pragma once

#include <expected>
#include <optional>
#include <stdexcept>
#include <vector>

#include "protocol/wire/events.hpp"
#include "rooms/ports/services.hpp"
#include "rooms/state/room_state.hpp"

namespace pasch::rooms {

/// What has just happened in a room, and which parts of the clients' view that touched. It becomes one `update`.
struct Change {
    protocol::Event event;
    bool room = false;
    bool turn = false;  ///< All turns.
    std::vector<PlayerId> players{};
    std::vector<PlayerId> sheets{};

    PlayerId turn_of{};        ///< Only this turn.
    PlayerId unseated{};       ///< Their connections become spectators.
    bool passes_host = false;  ///< As a side effect, which is announced apart.

    // What is to be stored besides the state. After the last two, the room closes and the update is never sent.
    std::optional<LeagueMove> league_move{};
    std::optional<RoomCode> new_code{};
    Deletion deletion = Deletion::none;
};

/// After a refusal the state is as it was.
using Outcome = std::expected<Change, Error>;

/// For the server's own moves, which no rule may refuse. Throws if one does, and that stops the room.
inline Change must_succeed(Outcome outcome) {
    if (!outcome) throw std::logic_error("The server's own move was refused: " + outcome.error().message);
    return std::move(*outcome);
}

/// The circumstances of a command.
struct CommandContext {
    PlayerId sender{};  ///< `nobody` for a spectator.
    Time now{};
    const Services& services;
};

// The checks that many commands begin with. Each gives the refusal, or nothing if all is well.

using Objection = std::optional<std::unexpected<Error>>;

inline Objection unless_seated(const CommandContext& context) {
    if (context.sender != PlayerId::nobody) return std::nullopt;
    return refusal(ErrorCode::not_joined, "A spectator cannot do that; take a seat first.");
}

inline Objection unless_host(const RoomState& state, const CommandContext& context) {
    if (context.sender != PlayerId::nobody && context.sender == state.host) return std::nullopt;
    return refusal(ErrorCode::not_host, "Only the host can do that.");
}

inline Objection unless_member(const RoomState& state, const CommandContext& context) {
    if (state.is(Role::member, context.sender)) return std::nullopt;
    return refusal(ErrorCode::not_member, "Only a member can do that: someone who has played here, or was let in.");
}

inline Objection unless_owner(const RoomState& state, const CommandContext& context) {
    if (state.is(Role::owner, context.sender)) return std::nullopt;
    return refusal(ErrorCode::not_owner, "Only an owner of this room can do that.");
}

inline Objection unless_person(const RoomState& state, PlayerId player) {
    const Occupant* const occupant = state.find(player);
    if (occupant != nullptr && occupant->token_hash) return std::nullopt;
    return refusal(ErrorCode::bad_player, "That is no person with a seat here.");
}

inline Objection unless_in(Phase phase, const RoomState& state) {
    if (state.phase() == phase) return std::nullopt;
    if (phase == Phase::lobby) return refusal(ErrorCode::wrong_phase, "That is possible only in the lobby.");
    if (phase == Phase::playing) return refusal(ErrorCode::wrong_phase, "No game is running.");
    return refusal(ErrorCode::wrong_phase, "That is possible only after a game.");
}

inline Objection unless_host_in(Phase phase, const RoomState& state, const CommandContext& context) {
    if (auto objection = unless_host(state, context)) return objection;
    return unless_in(phase, state);
}

inline Objection unless_store_has_room(const RoomState& state, const CommandContext& context) {
    if (state.phase() == Phase::playing || !context.services.store.is_full()) return std::nullopt;
    return refusal(ErrorCode::server_full, "The server's data has reached its size limit. Only running games go on.");
}

}  // namespace pasch::rooms
