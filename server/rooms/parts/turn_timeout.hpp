#pragma once

#include "rooms/parts/part.hpp"

namespace pasch::rooms {

/// Runs the turn clock while someone is there to play, and finishes the turns whose time is up, one each
/// time that it is woken.
class TurnTimeout final : public Part {
public:
    using Part::Part;

    /// Starts or stops the clock where no change does so: when the room is paused, and when it goes on.
    void publish_switch();

    std::optional<Time> due() const override;
    void act() override;
    void notice(Change& change) override;

private:
    bool needs_switch() const;
};

}  // namespace pasch::rooms
