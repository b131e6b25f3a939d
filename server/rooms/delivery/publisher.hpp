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
    Publisher(const RoomState& state, Outbox& outbox, const Services& services)
        : state_(state), outbox_(outbox), services_(services), written_(state), written_alarm_(state.alarm) {}

    void publish(const Change& change);

    /// For a change of the state that no client is shown.
    void write_state();

    /// A `welcome` and a `state`, after which the client gets every update.
    void welcome(Client& client, PlayerId player, std::string_view token, Time now);

private:
    void add_writes(const Change& change);

    const RoomState& state_;
    Outbox& outbox_;
    const Services& services_;
    Snapshot written_;
    std::optional<Uptime> written_alarm_;
    std::int64_t rev_ = 0;
};

}  // namespace pasch::rooms
