#pragma once

#include "protocol/game_log.hpp"
#include "rooms/store.hpp"

namespace pasch::rooms {

/// Finished games. Reading them loads no room and holds up no move. Callbacks come later, on the rooms' thread.
class Archive {
public:
    virtual ~Archive() = default;

    /// Nothing if the room exists but has not finished that game. The record's moves fit together.
    virtual void load_record(const RoomCode& code, int game, WhenStored<std::optional<protocol::Record>> done) = 0;
};

}  // namespace pasch::rooms
