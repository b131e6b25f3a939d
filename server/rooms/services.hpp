#pragma once

#include <chrono>
#include <optional>

#include "coach/tables.hpp"
#include "rooms/clock.hpp"
#include "rooms/entropy.hpp"
#include "rooms/store.hpp"

namespace pasch::rooms {

/// docs/limits.md explains each.
struct Limits {
    int seats = 256;
    int spectators = 500;
    int connections_per_seat = 16;
    Duration host_grace = std::chrono::seconds(30);
    Duration host_idle = std::chrono::minutes(5);
    bool paces_bots = true;
    Duration idle_in_memory = std::chrono::seconds(60);
    Duration unstarted_room = std::chrono::days(7);
    std::optional<Duration> retention{};
};

/// All that rooms need from the world. It outlives them.
struct Services {
    Store& store;
    Clock& clock;
    Entropy& entropy;
    coach::Tables& tables;
    Limits limits{};
};

}  // namespace pasch::rooms
