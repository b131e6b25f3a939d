#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "protocol/wire/messages.hpp"

namespace pasch::cli {

using protocol::PlayerId;
using protocol::PlayerView;
using protocol::RoomView;
using protocol::TurnView;

/// By this machine's clock.
inline protocol::Time now() {
    return std::chrono::floor<protocol::Duration>(std::chrono::system_clock::now());
}

/// The room as the server last described it. The server is not trusted, so a player or a column may be looked up that
/// does not exist.
struct View {
    PlayerId me{};
    protocol::DeviceId device{};
    std::vector<protocol::DeviceView> devices{};  ///< Those of this client's person.

    std::int64_t rev = 0;
    RoomView room{};
    std::map<PlayerId, PlayerView> players{};
    std::map<PlayerId, protocol::SheetView> sheets{};
    std::map<PlayerId, TurnView> turns{};  ///< Where all throw together.
    std::optional<TurnView> turn{};

    const PlayerView& player(PlayerId id) const;
    const std::string& name(PlayerId id) const { return player(id).name; }
    int total(PlayerId id) const { return sheets.contains(id) ? sheets.at(id).total : 0; }
    const protocol::ColumnView& column(PlayerId id, int index) const;

    bool is_my_turn() const { return turn && me != PlayerId::nobody && turn->player == me; }
    bool is_together() const { return room.rules.turn_order == rules::TurnOrder::together; }

    /// The turn whose step that player's moves answer. Null if there is none.
    const TurnView* turn_for(PlayerId id) const;

    /// The seated, and then the waiting.
    std::vector<PlayerId> everyone() const;

    View with(protocol::State state) const;

    /// Of no use if the update has a problem.
    View with_update(const protocol::JsonReader& update) const;
};

/// What the dice would score in a column. Nothing, if the mover may not write there.
protocol::ColumnOffers offers_in(const TurnView& turn, int column);

}  // namespace pasch::cli
