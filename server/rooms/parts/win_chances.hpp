#pragma once

#include "rooms/parts/part.hpp"

namespace pasch::rooms {

/// Sends a running game's chances to win to those who may see them. Without any such client it does no work.
class WinChances final : public Part {
public:
    using Part::Part;

    /// For a client that has just had a `state`.
    void welcome(const Audience::Listener& listener);

    std::optional<Time> due() const override;
    void act() override;
    void notice(Change& change) override;

private:
    bool is_race_on() const;
    bool may_see(const Audience::Listener& listener) const;

    SharedText latest_;  ///< Null if the game has changed since.
    bool has_viewers_ = false;
    Time not_before_;
};

}  // namespace pasch::rooms
