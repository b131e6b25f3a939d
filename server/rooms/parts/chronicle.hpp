#pragma once

#include <vector>

#include "rooms/parts/part.hpp"

namespace pasch::rooms {

/// Tells the operator's log of deletions, removals, new links and changes of owner. It names players by their ids.
class Chronicle final : public Part {
public:
    explicit Chronicle(RoomCore& room) : Part(room), owners_(room.state.owners()) {}

    std::optional<Time> due() const override { return std::nullopt; }
    void act() override {}
    void notice(Change& change) override;

private:
    void notice_owners();
    void tell(std::string_view news) const { room().services.on_news(room().state.code, news); }

    std::vector<PlayerId> owners_;
};

}  // namespace pasch::rooms
