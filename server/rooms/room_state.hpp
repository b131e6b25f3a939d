#pragma once

#include <optional>
#include <set>
#include <vector>

#include "rooms/ports/store.hpp"

namespace pasch::rooms {

/// The state of a room, without its connections, timers and storage.
struct RoomState {
    RoomKey key = 0;
    RoomCode code;
    Club club{};
    Lobby lobby{};
    std::optional<Match> match{};  ///< From a game's start until its rematch.
    std::vector<protocol::ChatLine> chat{};
    std::int64_t chat_lines_so_far = 0;
    std::optional<protocol::Daily> daily{};  ///< The latest day on which someone opened its game.
    Ending ending{};

    // These are not stored.
    std::set<PlayerId> connected{};
    Uptime host_seen_at{};    ///< The host's grace runs from here while they are away.
    Uptime host_active_at{};  ///< Since then, the host has done nothing and the game has not moved.

    /// Nothing if the stored parts do not fit together.
    static std::optional<RoomState> restore(const RoomCode& code, StoredRoom stored, Uptime now);

    Phase phase() const;
    bool is_slow() const { return lobby.rules.pace == rules::Pace::slow; }
    bool has_move(PlayerId player) const { return match && match->has_move(player); }

    /// Whether they are in a game that is still running.
    bool is_playing(PlayerId player) const { return match && match->is_running() && match->plays(player); }

    const std::string& name_of(const Place& place) const;

    /// Whether a bare `start` leaves that place out. By default it does so for whoever is away. Not before a table's
    /// first game, since all have only just come and a locked phone counts as away; nor for a slow game.
    bool sits_out(const Place& place) const;

    /// For the game that the person is in, or else for their next.
    void set_stand_in(PlayerId player, std::optional<protocol::BotLevel> level);
};

}  // namespace pasch::rooms
