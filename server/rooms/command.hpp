#pragma once

#include <algorithm>
#include <expected>
#include <optional>
#include <stdexcept>

#include <fmt/format.h>

#include "protocol/wire/commands.hpp"
#include "protocol/wire/events.hpp"
#include "rooms/ports/services.hpp"
#include "rooms/room_state.hpp"

// A command is an `act` function. It checks first, then changes the state and says what has happened. What is stored
// and what clients are sent follow from the state.
namespace pasch::rooms {

/// After a refusal the state is as it was.
using ActResult = std::expected<protocol::Event, Error>;

/// For the server's own moves, which no rule may refuse. Throws if one does, and that stops the room.
inline protocol::Event must_succeed(ActResult outcome) {
    if (!outcome) throw std::logic_error("The server's own move was refused: " + outcome.error().message);
    return std::move(*outcome);
}

/// The circumstances of a command.
struct Context {
    PlayerId sender{};  ///< `nobody` for a spectator.
    DeviceId device{};
    bool is_confirmed = false;  ///< Of that device.
    Uptime now{};
    const Services& services;

    Key key() const { return {sender, device}; }
    Time date() const { return services.clock.date(); }
};

inline bool acts_as_owner(const RoomState& state, const Context& context) {
    return context.is_confirmed && state.club.is(Role::owner, context.sender);
}

/// A name as it was typed, or the refusal of it.
inline std::expected<Name, Error> checked_name(std::string_view typed) {
    auto name = protocol::clean_name(typed);
    if (!name) return refusal(ErrorCode::bad_name, fmt::format("The name {}.", name.error()));
    return Name(std::move(*name));
}

// The checks that many commands begin with. Each gives the refusal, or nothing if all is well.
using Objection = std::optional<std::unexpected<Error>>;

inline Objection unless_seated(const Context& context) {
    if (context.sender != PlayerId::nobody) return std::nullopt;
    return refusal(ErrorCode::not_joined, "A spectator cannot do that; take a seat first.");
}

inline Objection unless_confirmed(const Context& context) {
    if (context.is_confirmed) return std::nullopt;
    return refusal(ErrorCode::unconfirmed,
                   "That has to wait until an earlier device of yours, an owner or the operator confirms this one.");
}

/// As `unless_confirmed`, but it lets pass whoever came back by typing their name and has no other device. They have
/// nothing to lose but what they got by that.
inline Objection unless_own_device(const RoomState& state, const Context& context) {
    const auto came_by_name = [](const Device& each) {
        return !each.is_confirmed() && each.let_in_by == PlayerId::nobody;
    };
    if (std::ranges::all_of(state.club.find(context.sender)->devices, came_by_name)) return std::nullopt;
    return unless_confirmed(context);
}

inline Objection unless_host(const RoomState& state, const Context& context) {
    if (context.sender != PlayerId::nobody && context.sender == state.lobby.host) return std::nullopt;
    return refusal(ErrorCode::not_host, "Only the host can do that.");
}

inline Objection unless_host_or_self(PlayerId player, const RoomState& state, const Context& context) {
    return player == context.sender || context.sender == PlayerId::nobody ? unless_seated(context)
                                                                          : unless_host(state, context);
}

inline Objection unless_member(const RoomState& state, const Context& context) {
    if (state.club.is(Role::member, context.sender)) return std::nullopt;
    return refusal(ErrorCode::not_member, "Only a member can do that: someone who has played here, or was let in.");
}

inline Objection unless_owner(const RoomState& state, const Context& context) {
    if (state.club.is(Role::owner, context.sender)) return unless_confirmed(context);
    return refusal(ErrorCode::not_owner, "Only an owner of this room can do that.");
}

inline Objection unless_person(const RoomState& state, PlayerId player) {
    if (state.club.has_seat(player)) return std::nullopt;
    return refusal(ErrorCode::bad_player, "That is no person with a seat here.");
}

inline Objection unless_place(const RoomState& state, PlayerId player) {
    if (state.lobby.find(player) != nullptr) return std::nullopt;
    return refusal(ErrorCode::bad_player, "That player has no seat here.");
}

inline Objection unless_welcome(const RoomState& state, const Name& name) {
    if (!state.club.is_barred(name)) return std::nullopt;
    return refusal(ErrorCode::barred, "An owner has barred that name from this room.");
}

inline Objection unless_in(Phase phase, const RoomState& state) {
    if (state.phase() == phase) return std::nullopt;
    if (phase == Phase::lobby) return refusal(ErrorCode::wrong_phase, "That is possible only in the lobby.");
    if (phase == Phase::playing) return refusal(ErrorCode::wrong_phase, "No game is running.");
    return refusal(ErrorCode::wrong_phase, "That is possible only after a game.");
}

inline Objection unless_host_in(Phase phase, const RoomState& state, const Context& context) {
    if (auto objection = unless_host(state, context)) return objection;
    return unless_in(phase, state);
}

inline Objection unless_sender_may_store(const Context& context) {
    if (context.services.meter->may_store()) return std::nullopt;
    return refusal(ErrorCode::rate_limited, "Your address has stored too much. Try again later.");
}

/// For what adds a game, even while another one runs.
inline Objection unless_store_takes_a_game(const Context& context) {
    if (auto objection = unless_sender_may_store(context)) return objection;
    if (!context.services.store.is_full()) return std::nullopt;
    return refusal(ErrorCode::server_full, "The server's data has reached its size limit. Only running games go on.");
}

/// For what makes the database grow. Moves do not ask, so that a game can always end.
inline Objection unless_store_has_room(const RoomState& state, const Context& context) {
    return state.phase() == Phase::playing ? unless_sender_may_store(context) : unless_store_takes_a_game(context);
}

}  // namespace pasch::rooms
