#pragma once

#include <expected>
#include <optional>
#include <vector>

#include "protocol/events.hpp"
#include "rooms/services.hpp"

namespace pasch::rooms {

/// What has just happened to a table, and which parts of it that touched. It becomes one `update`, and the room
/// derives from it what to store.
struct Change {
    protocol::Event event;
    bool checkpoint = false;
    bool room = false;
    bool turn = false;
    std::vector<PlayerId> players{};
    std::vector<PlayerId> sheets{};

    PlayerId unseated{};       ///< Their connections become spectators.
    bool passes_host = false;  ///< As a side effect, which is announced apart.
};

/// After a refusal the table is as it was.
using Outcome = std::expected<Change, Error>;

/// The circumstances of a command.
struct Occasion {
    PlayerId sender{};  ///< `nobody` for a spectator.
    Time now{};
    const Services& services;
};

}  // namespace pasch::rooms
