#include "rooms/commands/house_rules.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "protocol/wire/text.hpp"

namespace pasch::rooms {
namespace {

constexpr std::size_t most_saved_rules = 12;

auto find_saved(Club& club, std::string_view name) {
    const auto key_of = [](const protocol::SavedRules& saved) { return protocol::name_key(saved.name); };
    return std::ranges::find(club.saved_rules, protocol::name_key(name), key_of);
}

}  // namespace

Outcome act(RoomState& state, const CommandContext& context, const protocol::Configure& command) {
    if (auto objection = unless_host_in(Phase::lobby, state, context)) return *objection;
    if (!command.change) return refusal(ErrorCode::bad_rules, command.change.error());
    state.rules = command.change->applied_to(state.rules);
    return Change{.event = protocol::Configured{}, .room = true};
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::SaveRules& command) {
    if (auto objection = unless_host_in(Phase::lobby, state, context)) return *objection;
    if (auto objection = unless_store_has_room(state, context)) return *objection;
    std::vector<protocol::SavedRules>& all = state.club.saved_rules;
    auto saved = find_saved(state.club, command.name);
    if (saved == all.end()) {
        if (all.size() >= most_saved_rules) {
            return refusal(ErrorCode::bad_rules,
                           fmt::format("A room saves at most {} sets of rules. Forget one first.", most_saved_rules));
        }
        saved = all.emplace(all.end());
    }
    *saved = {command.name, state.rules};
    return Change{.event = protocol::ClubChanged{}, .room = true};
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::ForgetRules& command) {
    if (auto objection = unless_host_in(Phase::lobby, state, context)) return *objection;
    const auto saved = find_saved(state.club, command.name);
    if (saved == state.club.saved_rules.end()) return refusal(ErrorCode::bad_rules, "No rules have that name.");
    state.club.saved_rules.erase(saved);
    return Change{.event = protocol::ClubChanged{}, .room = true};
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::SetHandicap& command) {
    if (auto objection = unless_host_in(Phase::lobby, state, context)) return *objection;
    Occupant* const occupant = state.find(command.player);
    if (occupant == nullptr) return refusal(ErrorCode::bad_player, "That player has no seat here.");
    occupant->handicap = command.handicap;
    return Change{.event = protocol::HandicapChanged{command.player}, .players = {command.player}};
}

}  // namespace pasch::rooms
