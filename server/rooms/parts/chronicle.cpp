#include "rooms/parts/chronicle.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace pasch::rooms {
namespace {

bool is_by_own_choice(const protocol::Event& event) {
    if (const auto* const unseated = std::get_if<protocol::Unseated>(&event)) return !unseated->removed;
    const auto* const moved = std::get_if<protocol::Moved>(&event);
    return moved != nullptr && moved->move.by == protocol::Actor::player;
}

}  // namespace

void Chronicle::notice(Change& change) {
    if (change.unseated != PlayerId::nobody && !is_by_own_choice(change.event)) {
        tell(fmt::format("p{} was removed.", std::to_underlying(change.unseated)));
    }
    if (change.room) notice_owners();
    if (change.new_code) tell("An owner replaced the link.");
    if (change.deletion == Deletion::undoable) tell("It was deleted, and can be restored.");
    if (change.deletion == Deletion::final) tell("An owner erased it for good.");
}

void Chronicle::notice_owners() {
    const std::vector<PlayerId> before = std::exchange(owners_, room().state.owners());
    for (const PlayerId owner : before) {
        if (std::ranges::count(owners_, owner) == 0)
            tell(fmt::format("p{} is no owner any more.", std::to_underlying(owner)));
    }
    for (const PlayerId owner : owners_) {
        if (std::ranges::count(before, owner) == 0)
            tell(fmt::format("p{} is now an owner.", std::to_underlying(owner)));
    }
}

}  // namespace pasch::rooms
