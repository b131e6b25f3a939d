#include "clients/cli/game/view.hpp"

#include <algorithm>

#include "clients/cli/screen/text.hpp"
#include "protocol/wire/json_reader.hpp"

namespace pasch::cli {
namespace {

/// Keeps the entries of `listed` players only, so that a server cannot make the map grow without end.
template <typename Value>
std::map<PlayerId, Value> changed(std::map<PlayerId, Value> entries,
                                  const protocol::ByPlayer<std::optional<Value>>& changes,
                                  const std::vector<PlayerId>& listed) {
    for (const auto& [player, value] : changes) {
        entries.erase(player);
        if (value) entries.emplace(player, *value);
    }
    std::map<PlayerId, Value> kept;
    for (const PlayerId player : listed)
        kept.insert(entries.extract(player));
    return kept;
}

}  // namespace

const PlayerView& View::player(PlayerId id) const {
    static const PlayerView unknown{"?"};
    const auto found = players.find(id);
    return found == players.end() ? unknown : found->second;
}

const protocol::ColumnView& View::column(PlayerId id, int index) const {
    static const protocol::ColumnView empty;
    const auto found = sheets.find(id);
    return found == sheets.end() || index >= std::ssize(found->second.columns) ? empty : found->second.columns[index];
}

const TurnView* View::turn_for(PlayerId id) const {
    const auto found = turns.find(id);
    if (found != turns.end()) return &found->second;
    return turn && !is_together() ? &*turn : nullptr;
}

std::vector<PlayerId> View::everyone() const {
    std::vector<PlayerId> ids = room.seats;
    append(ids, room.waiting);
    return ids;
}

View View::with(protocol::State state) const {
    return {.me = me,
            .device = device,
            .devices = devices,
            .rev = state.rev,
            .room = std::move(state.room),
            .players = {state.players.begin(), state.players.end()},
            .sheets = {state.sheets.begin(), state.sheets.end()},
            .turns = {state.turns.begin(), state.turns.end()},
            .turn = std::move(state.turn)};
}

View View::with_update(const protocol::JsonReader& update) const {
    const auto changes = update.as<protocol::Changes>();
    View next{me, device, devices, changes.rev, changes.room.value_or(room)};
    next.players = changed(players, changes.players, next.everyone());
    next.sheets = changed(sheets, changes.sheets, next.room.seats);
    next.turns = changed(turns, update.as<protocol::TurnChanges>().turns, next.room.seats);
    next.turn = changes.turn.value_or(turn);
    return next;
}

protocol::ColumnOffers offers_in(const TurnView& turn, int column) {
    if (!turn.columns.contains(column)) return {};
    const auto own = std::ranges::find(turn.cells, column, &protocol::ColumnOffers::column);
    return own != turn.cells.end() ? *own : protocol::ColumnOffers{column, turn.options, turn.doubles};
}

}  // namespace pasch::cli
