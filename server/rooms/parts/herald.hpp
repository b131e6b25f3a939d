#pragma once

#include <map>

#include "rooms/parts/part.hpp"

namespace pasch::rooms {

/// Tells the players who are not looking what concerns them, once it is stored.
///
/// A notice for someone who is looking waits, since their phone may just have gone dark. Any further message from
/// them drops it. A call to their turn outlasts pings, which the page goes on sending for a while after they have left.
class Herald final : public Part {
public:
    explicit Herald(RoomCore& room);

    /// Called for every change, after its writes were made.
    void announce(const Change& change);
    void tell_movers(NoticeKind kind);

    /// Called for every message.
    void hear(Audience::Listener& sender, const protocol::Command& command);

    bool has_notices() const { return !waiting_.empty(); }

    std::optional<Time> due() const override;
    void act() override;

private:
    struct Waiting {
        Notice notice;
        Time since;
        std::int64_t save = 0;  ///< It reveals what that save stores.
    };

    void announce_move(const Match& match);
    void announce_new_time();
    void tell_players(NoticeKind kind, const std::vector<std::string>& names = {});

    /// Without `names`, the notice names the other players.
    void tell(const Occupant& occupant, NoticeKind kind, const std::vector<std::string>& names = {});
    bool is_stored(const Waiting& waiting) const { return room().outbox.saves_ended() >= waiting.save; }

    std::map<PlayerId, Waiting> waiting_;
    int turns_opened_ = 0;
    std::size_t knocks_ = 0;
    bool is_paused_ = false;
    std::optional<Step> new_time_told_at_;
};

}  // namespace pasch::rooms
