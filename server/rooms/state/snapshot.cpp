#include "rooms/state/snapshot.hpp"

#include <algorithm>

#include "protocol/wire/text.hpp"

namespace pasch::rooms {

const Occupant* Snapshot::find(PlayerId player) const {
    const auto found = std::ranges::find(occupants, player, &Occupant::id);
    return found == occupants.end() ? nullptr : &*found;
}

Occupant* Snapshot::find(PlayerId player) {
    const auto found = std::ranges::find(occupants, player, &Occupant::id);
    return found == occupants.end() ? nullptr : &*found;
}

PlayerId Snapshot::called(std::string_view name) const {
    const std::string key = protocol::name_key(name);
    for (const Occupant& occupant : occupants) {
        if (!occupant.left && protocol::name_key(occupant.name) == key) return occupant.id;
    }
    return PlayerId::nobody;
}

bool Snapshot::is(Role at_least, PlayerId player) const {
    const Occupant* const occupant = find(player);
    return occupant != nullptr && occupant->role >= at_least;
}

std::vector<PlayerId> Snapshot::owners() const {
    std::vector<PlayerId> ids;
    for (const Occupant& occupant : occupants) {
        if (occupant.role == Role::owner) ids.push_back(occupant.id);
    }
    return ids;
}

bool Snapshot::is_owned() const {
    return !owners().empty() || !club.owner_keys.empty();
}

}  // namespace pasch::rooms
