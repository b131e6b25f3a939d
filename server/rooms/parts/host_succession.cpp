#include "rooms/parts/host_succession.hpp"

#include <fmt/format.h>

#include "rooms/commands/roles.hpp"

namespace pasch::rooms {

void HostSuccession::note_command_from(PlayerId sender) {
    if (sender == room().state.host) idle_since_ = room().now();
}

Outcome HostSuccession::claim(const CommandContext& context) const {
    if (auto objection = unless_seated(context)) return *objection;
    if (!may_host(room().state, context.sender)) return *unless_member(room().state, context);
    const auto left =
        std::chrono::ceil<std::chrono::seconds>(idle_since_ + context.services.limits.host_idle - context.now);
    if (left.count() > 0 && !room().state.is(Role::owner, context.sender)) {
        return refusal(ErrorCode::host_active,
                       fmt::format("The table has not waited long for its host. Try again in {} s.", left.count()));
    }
    return pass_host(room().state, context.sender);
}

std::optional<Time> HostSuccession::due() const {
    const RoomState& state = room().state;
    if (!room().can_store || state.is_slow() || state.connected.contains(state.host)) return std::nullopt;
    if (first_present(state) == PlayerId::nobody) return std::nullopt;
    return last_seen_ + room().services.limits.host_grace;
}

void HostSuccession::act() {
    room().publish(pass_host(room().state, first_present(room().state)));
}

void HostSuccession::notice(Change& change) {
    const auto* const presence = std::get_if<protocol::Presence>(&change.event);
    const bool has_new_host = change.passes_host || std::holds_alternative<protocol::HostChanged>(change.event);
    if (has_new_host || (presence != nullptr && presence->player == room().state.host)) renew_grace();
    if (has_new_host || std::holds_alternative<protocol::Moved>(change.event)) idle_since_ = room().now();
}

}  // namespace pasch::rooms
