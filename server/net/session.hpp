#pragma once

#include <expected>
#include <memory>
#include <string_view>

#include "net/gate.hpp"
#include "rooms/room.hpp"

namespace pasch::net {

/// One client's conversation with a room, whatever carries it: decodes its messages and holds it to its rates.
class Session {
public:
    using RoomOrError = std::expected<std::shared_ptr<rooms::Room>, Error>;

    /// Without a room, the client is told why: at once, and in answer to each message.
    Session(rooms::Client& client, const Gate::Pass& pass, RoomOrError room);

    void receive(std::string_view text, Time now);
    void receive_binary(Time now);

    /// Leaves the room. This has to come before the client is destroyed, and not from within a call of the room.
    void end();

    bool has_room() const { return room_.has_value(); }
    bool has_joined() const { return room_ && (*room_)->has_joined(client_); }

private:
    void handle(protocol::Request request, Time now);
    bool is_within_rates(const protocol::Request& request, Time now);

    rooms::Client& client_;
    const Gate::Pass& pass_;
    RoomOrError room_;
    Allowance<rates::messages> messages_;
    Allowance<rates::refused_messages> refused_messages_;
};

}  // namespace pasch::net
