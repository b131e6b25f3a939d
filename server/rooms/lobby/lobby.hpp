#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "protocol/rules/house_rules.hpp"
#include "rooms/club/club.hpp"
#include "rooms/lobby/evening.hpp"

namespace pasch::rooms {

struct Bot {
    Name name{};
    protocol::BotLevel level{};

    bool operator==(const Bot&) const = default;
};
PASCH_DESCRIBE(Bot, (), (name, level))
PASCH_MEMBER(Bot, level, .key = "bot")

/// The place of a person or a bot at the table. It lasts from game to game.
struct Place {
    PlayerId id{};
    std::optional<Bot> bot{};
    rules::Handicap handicap{};

    // These two hold for the next game only.
    std::optional<bool> sits_out{};  ///< Unless someone has said so, it depends on whether they are there.
    std::optional<protocol::BotLevel> stand_in{};

    bool own_dice = false;  ///< For this evening.

    bool operator==(const Place&) const = default;
};
PASCH_DESCRIBE(Place, (), (id), (bot, handicap, sits_out, stand_in, own_dice))
PASCH_MEMBER(Place, bot, .key = "bot", .is_flat = true)

struct Starter {
    PlayerId player{};
    rules::Seat seat = 0;

    bool operator==(const Starter&) const = default;
};
PASCH_DESCRIBE(Starter, (), (player, seat))
PASCH_MEMBER(Starter, seat, .range = rules::Range{0, protocol::most_seats})

/// What the next match is made from, and who decides on that.
struct Lobby {
    rules::HouseRules rules{};
    std::vector<Place> places{};  ///< In the order of play. Each person who has a seat has one.
    PlayerId host{};
    bool host_was_chosen = false;  ///< By an owner, so that the role does not go back to an owner who connects.
    bool hurried = false;          ///< The bots move without their pauses.
    int games_so_far = 0;
    Step first_step = 0;  ///< Of the latest game until its rematch, and then of the next.
    std::optional<Starter> last_starter{};
    std::optional<protocol::RestoreDates> restored{};  ///< The latest time.
    std::optional<Time> own_dice_at{};                 ///< When own dice were last chosen, or a game began with them.
    Evening evening{};

    /// Null if there is none.
    const Place* find(PlayerId player) const {
        const auto found = std::ranges::find(places, player, &Place::id);
        return found == places.end() ? nullptr : &*found;
    }
    Place* find(PlayerId player) { return const_cast<Place*>(std::as_const(*this).find(player)); }

    bool operator==(const Lobby&) const = default;
};
PASCH_DESCRIBE(Lobby, (), (rules, games_so_far, first_step),
               (places, host, host_was_chosen, hurried, last_starter, restored, own_dice_at, evening))

}  // namespace pasch::rooms
