#pragma once

#include "rooms/parts/part.hpp"

namespace pasch::rooms {

/// Runs the turn clock while someone is there to play, or in a slow game until that is paused. It finishes the turns
/// whose time is up, one each time that it is woken, and pauses a slow game that everyone has abandoned.
class TurnTimeout final : public Part {
public:
    using Part::Part;

    /// Starts or stops the clock where no change does so: when the room is paused, and when it goes on.
    void publish_switch();

    /// Tells the clients the deadline anew if the system's calendar has been set.
    void follow_calendar();

    std::optional<Time> due() const override;
    void act() override;
    void notice(Change& change) override;

private:
    void finish_turn(rules::Seat seat);
    void notice_slow_move(Change& change);
    bool needs_switch() const;
    bool has_calendar_moved() const;
    Duration calendar_lead() const { return room().services.clock.date() - room().now(); }

    Time last_act_;
};

}  // namespace pasch::rooms
