#pragma once

#include <string_view>

#include "rooms/commands/command.hpp"
#include "rooms/delivery/outbox.hpp"

namespace pasch::rooms {

/// Turns what happens in a room into writes and messages. What has to be stored follows from the state itself, so no
/// command can forget it.
class Publisher {
public:
    /// `state` is as it is stored.
    Publisher(const RoomState& state, Outbox& outbox) : state_(state), outbox_(outbox), written_(state) {}

    void publish(const Change& change);

    /// A `welcome` and a `state`, after which the client gets every update.
    void welcome(Client& client, PlayerId player, std::string_view token, Time now);

private:
    void add_writes(const Change& change);

    const RoomState& state_;
    Outbox& outbox_;
    Snapshot written_;
    std::int64_t rev_ = 0;
};

}  // namespace pasch::rooms
