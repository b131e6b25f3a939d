#include "rooms/room_state.hpp"

#include <algorithm>

namespace pasch::rooms {
namespace {

/// After a restore, the game may still have players who have lost their seats since the backup.
bool is_consistent(const RoomState& state, bool is_restored) {
    const Club& club = state.club;
    std::set<PlayerId> ids;
    for (const Place& place : state.lobby.places) {
        const bool is_known = place.bot ? club.find(place.id) == nullptr : club.has_seat(place.id);
        if (!is_known || std::to_underlying(place.id) > club.ids_so_far || !ids.insert(place.id).second) return false;
    }
    if (state.lobby.host != PlayerId::nobody && !club.has_seat(state.lobby.host)) return false;
    if (std::ranges::any_of(club.people, [&](const Person& each) { return each.has_seat() && !ids.contains(each.id); }))
        return false;
    return !state.match || std::ranges::all_of(state.match->setup().players, [&](const protocol::Participant& player) {
        return (player.bot || club.find(player.id) != nullptr) &&
               (is_restored || !state.is_playing(player.id) || ids.contains(player.id));
    });
}

}  // namespace

std::optional<RoomState> RoomState::restore(const RoomCode& code, StoredRoom stored, Uptime now) {
    Checkpoint& checkpoint = stored.checkpoint;
    RoomState state{.key = stored.key,
                    .code = code,
                    .club = {std::move(checkpoint.club), std::move(stored.people)},
                    .lobby = std::move(checkpoint.lobby),
                    .match = std::move(stored.match),
                    .daily = std::move(stored.daily),
                    .host_seen_at = now,
                    .host_active_at = now};
    if (checkpoint.match && !state.match) return std::nullopt;
    if (!is_consistent(state, stored.comeback && stored.comeback->backup)) return std::nullopt;

    for (auto& [number, line] : stored.chat) {
        state.chat_lines_so_far = number;
        state.chat.push_back(std::move(line));
    }
    return state;
}

Phase RoomState::phase() const {
    if (!match) return Phase::lobby;
    return match->is_running() ? Phase::playing : Phase::finished;
}

const std::string& RoomState::name_of(const Place& place) const {
    return (place.bot ? place.bot->name : club.find(place.id)->name).text();
}

bool RoomState::sits_out(const Place& place) const {
    const bool is_away = !place.bot && !place.stand_in && !place.own_dice && !connected.contains(place.id);
    return place.sits_out.value_or(is_away && lobby.games_so_far > 0 && !is_slow());
}

void RoomState::set_stand_in(PlayerId player, std::optional<protocol::BotLevel> level) {
    if (match && match->plays(player)) {
        match->seat(*match->seat_of(player)).stand_in = level;
    } else {
        lobby.find(player)->stand_in = level;
    }
}

}  // namespace pasch::rooms
