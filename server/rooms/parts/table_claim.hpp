#pragma once

#include "rooms/parts/part.hpp"

namespace pasch::rooms {

/// Has the solver's table ready for a game with hints or an expert, and lets go of it when the game ends.
class TableClaim final : public Part {
public:
    using Part::Part;

    std::optional<Time> due() const override { return std::nullopt; }
    void act() override {}
    void notice(Change& change) override;

private:
    coach::Claim claim_;
};

}  // namespace pasch::rooms
