#pragma once

#include "rooms/parts/part.hpp"

namespace pasch::rooms {

/// Closes a round that is played together, once the last person to enter has had a moment to take that back.
class RoundCloser final : public Part {
public:
    explicit RoundCloser(RoomCore& room) : Part(room), moment_began_(room.now()) {}

    std::optional<Time> due() const override;
    void act() override;
    void notice(Change& change) override;

    /// For when play goes on after a pause, in which nothing could be taken back.
    void renew_moment() { moment_began_ = room().now(); }

private:
    Time moment_began_;
    std::optional<std::int64_t> save_of_entry_;  ///< The moment begins when that has shown the entry.
};

}  // namespace pasch::rooms
