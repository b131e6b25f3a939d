#pragma once

#include <map>

#include "rooms/delivery/outbox.hpp"
#include "rooms/delivery/updates.hpp"
#include "rooms/ports/services.hpp"
#include "rooms/room_state.hpp"

namespace pasch::rooms {

/// The connections that play the game of the day. Each sees a room with one seat, and nothing of the table's own game.
/// All calls come after the change's writes were made.
class DailyViewers {
public:
    DailyViewers(const RoomState& state, Outbox& outbox, const Services& services)
        : state_(state), outbox_(outbox), services_(services) {}

    void welcome(Client& client, Key key, const std::string& token);
    void forget(Client& client) { viewers_.erase(&client); }

    /// The day on which it joined.
    protocol::Day day_of(Client& client) const { return viewers_.at(&client).day; }

    /// Sends the move to each of its player's connections. Whoever shares the attempt gets the whole view.
    void tell(PlayerId player, const protocol::Event& event);

    /// Sends the whole view to those who share another attempt since a merge.
    void follow_merges();

    /// When the day ends for anyone here.
    Uptime due() const;

    /// Tells of a day that has ended. It has to be called before the room's game gives way to the next day's.
    void end_day_if_over();

private:
    struct Viewer {
        PlayerId player{};
        PlayerId holder{};  ///< Whose attempt the view shows.
        protocol::Day day{};
        View view{};
        std::int64_t rev = 0;

        bool has_day_ended() const { return view.room.seed.has_value(); }
    };

    View view_for(PlayerId player) const;
    void update(Client* client, Viewer& viewer, const protocol::Event& event, View view);
    void send_state(Client* client, Viewer& viewer);

    const RoomState& state_;
    Outbox& outbox_;
    const Services& services_;
    std::map<Client*, Viewer> viewers_;
};

}  // namespace pasch::rooms
