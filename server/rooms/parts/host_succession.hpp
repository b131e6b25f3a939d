#pragma once

#include "rooms/parts/part.hpp"

namespace pasch::rooms {

/// Passes the host's role on when the host stays away from a live table, and lets a player claim it when the host
/// idles. An owner need not wait.
class HostSuccession final : public Part {
public:
    explicit HostSuccession(RoomCore& room) : Part(room), last_seen_(room.now()), idle_since_(last_seen_) {}

    /// Anything that the host sends shows that they are not idle.
    void note_command_from(PlayerId sender);

    /// For when the host could not have come back, however much they wanted to.
    void renew_grace() { last_seen_ = room().now(); }

    Outcome claim(const CommandContext& context) const;

    std::optional<Time> due() const override;
    void act() override;
    void notice(Change& change) override;

private:
    Time last_seen_;
    Time idle_since_;  ///< Since then, the host has done nothing and the game has not moved.
};

}  // namespace pasch::rooms
