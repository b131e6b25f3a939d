#include <algorithm>

#include "rooms/lobby/commands.hpp"

namespace pasch::rooms {
namespace {

constexpr std::size_t most_saved_rules = 12;

auto find_saved(Club& club, const std::string& name) {
    return std::ranges::find_if(club.saved_rules, [wanted = Name(name)](const protocol::SavedRules& saved) {
        return Name(saved.name).matches(wanted);
    });
}

}  // namespace

ActResult act(RoomState& state, const Context& context, const protocol::Configure& command) {
    if (auto objection = unless_host_in(Phase::lobby, state, context)) return *objection;
    if (!command.change) return refusal(ErrorCode::bad_rules, command.change.error());
    state.lobby.rules = command.change->applied_to(state.lobby.rules);
    return protocol::Configured{};
}

/// Replaces what was saved under that name, in any letter case.
ActResult act(RoomState& state, const Context& context, const protocol::SaveRules& command) {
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
    *saved = {command.name, state.lobby.rules};
    return protocol::ClubChanged{};
}

ActResult act(RoomState& state, const Context& context, const protocol::ForgetRules& command) {
    if (auto objection = unless_host_in(Phase::lobby, state, context)) return *objection;
    const auto saved = find_saved(state.club, command.name);
    if (saved == state.club.saved_rules.end()) return refusal(ErrorCode::bad_rules, "No rules have that name.");
    state.club.saved_rules.erase(saved);
    return protocol::ClubChanged{};
}

ActResult act(RoomState& state, const Context& context, const protocol::SetHandicap& command) {
    if (auto objection = unless_host_in(Phase::lobby, state, context)) return *objection;
    if (auto objection = unless_place(state, command.player)) return *objection;
    state.lobby.find(command.player)->handicap = {command.bonus_throws, command.points, command.hints};
    return protocol::HandicapChanged{command.player};
}

ActResult act(RoomState& state, const Context& context, const protocol::Reorder& command) {
    if (auto objection = unless_host_in(Phase::lobby, state, context)) return *objection;
    std::vector<Place> reordered;
    for (const PlayerId player : command.seats) {
        if (const Place* const place = state.lobby.find(player)) reordered.push_back(*place);
    }
    if (reordered.size() != command.seats.size() ||
        !std::ranges::is_permutation(reordered, state.lobby.places, {}, &Place::id, &Place::id)) {
        return refusal(ErrorCode::bad_player, "`seats` has to list every seated player once.");
    }
    state.lobby.places = std::move(reordered);
    return protocol::Reordered{};
}

ActResult act(RoomState& state, const Context& context, const protocol::SitOut& command) {
    if (auto objection = unless_host_or_self(command.player, state, context)) return *objection;
    if (auto objection = unless_in(Phase::lobby, state)) return *objection;
    if (auto objection = unless_place(state, command.player)) return *objection;
    state.lobby.find(command.player)->sits_out = command.out;
    return protocol::SatOut{command.player, command.out};
}

ActResult act(RoomState& state, const Context& context, const protocol::OwnDice& command) {
    if (auto objection = unless_host_or_self(command.player, state, context)) return *objection;
    if (auto objection = unless_in(Phase::lobby, state)) return *objection;
    if (auto objection = unless_person(state, command.player)) return *objection;
    state.lobby.find(command.player)->own_dice = command.own;
    state.lobby.own_dice_at = context.date();
    return protocol::OwnDiceChanged{command.player, command.own};
}

void put_old_dice_away(Lobby& lobby, Time date) {
    if (!lobby.own_dice_at || date < *lobby.own_dice_at + std::chrono::hours(12)) return;
    lobby.own_dice_at.reset();
    for (Place& place : lobby.places)
        place.own_dice = false;
}

ActResult act(RoomState& state, const Context& context, const protocol::Chat& command) {
    if (auto objection = unless_seated(context)) return *objection;
    if (auto objection = unless_store_has_room(state, context)) return *objection;
    if (state.chat.size() == protocol::chat_lines_kept) state.chat.erase(state.chat.begin());
    ++state.chat_lines_so_far;
    return state.chat.emplace_back(context.sender, state.club.find(context.sender)->name.text(), command.text,
                                   context.date());
}

}  // namespace pasch::rooms
