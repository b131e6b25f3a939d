#pragma once

#include "rooms/parts/herald.hpp"

namespace pasch::rooms {

/// Lets a slow game go on without its room in memory: keeps the deadline and the alarm in the state, and sends the
/// reminder.
class SlowPace final : public Part {
public:
    /// Sets the turn clock running as it was stored. In a room that was restored, the open turns begin anew.
    SlowPace(RoomCore& room, Herald& herald);

    /// Works the state's `running_clock` and `alarm` out anew.
    void update_alarm();

    /// For when the room is paused by a storage fault, and when it goes on.
    void make_up_for_fault();

    std::optional<Time> due() const override;
    void act() override;
    void notice(Change& change) override;

private:
    Herald& herald_;
    Time fault_began_;
    bool is_restored_ = false;
};

}  // namespace pasch::rooms
