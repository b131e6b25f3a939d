#pragma once

#include "rooms/parts/part.hpp"

namespace pasch::rooms {

/// Closes a round that is played together, once the last person to enter has had a moment to take that back.
class RoundCloser final : public Part {
public:
    using Part::Part;

    std::optional<Time> due() const override;
    void act() override;

    /// For when play goes on after a pause, in which that entry may not have been shown.
    void renew_moment() { resumed_at_ = room().now(); }

private:
    Time resumed_at_;
};

}  // namespace pasch::rooms
