#pragma once

#include <map>

#include "rooms/parts/part.hpp"

namespace pasch::rooms {

/// Tells the players who are not looking what concerns them, once it is stored.
///
/// A notice for someone who is looking waits, since their phone may just have gone dark. Any further message from
/// them shows that they have seen the change, and drops it.
class Herald final : public Part {
public:
    explicit Herald(RoomCore& room);

    /// Called for every change, after its writes were made.
    void announce(const Change& change);
    void tell_movers(NoticeKind kind);

    /// Called for every message, with its `looking` if it has one.
    void hear(Audience::Listener& sender, std::optional<bool> looking);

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
    void tell_players(NoticeKind kind, const std::vector<std::string>& names = {});

    /// Without `names`, the notice names the other players.
    void tell(const Occupant& occupant, NoticeKind kind, const std::vector<std::string>& names = {});
    bool is_stored(const Waiting& waiting) const { return room().outbox.saves_ended() >= waiting.save; }

    std::map<PlayerId, Waiting> waiting_;
    int turns_opened_ = 0;
    std::size_t knocks_ = 0;
};

}  // namespace pasch::rooms
