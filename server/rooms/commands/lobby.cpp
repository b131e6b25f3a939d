#include "rooms/commands/lobby.hpp"

#include <algorithm>

#include "rooms/commands/command.hpp"

namespace pasch::rooms {
namespace {

rules::Seat next_starter(const RoomState& state, const protocol::GameSetup& setup) {
    const int seats = static_cast<int>(setup.players.size());
    if (!state.last_starter) return protocol::draw_starter(setup.seed, seats);
    // If the last starter has gone, the next in order has moved up into that seat.
    const std::optional<rules::Seat> last = setup.seat_of(state.last_starter->player);
    return (last ? *last + 1 : state.last_starter->seat) % seats;
}

protocol::GameSetup next_game(const RoomState& state, const CommandContext& context) {
    protocol::GameSetup setup{
        .number = state.games_so_far + 1,
        .rules = state.rules,
        .players = {state.occupants.begin(), std::ranges::find(state.occupants, true, &Occupant::waiting)},
        .first_step = state.first_step,
        .started_at = context.services.clock.date(),
    };
    context.services.entropy.fill(setup.seed);
    setup.starter = next_starter(state, setup);
    return setup;
}

Change change_to_everyone(const RoomState& state, protocol::Event event) {
    Change change{.event = std::move(event), .room = true, .turn = true, .sheets = state.seated()};
    for (const Occupant& occupant : state.occupants)
        change.players.push_back(occupant.id);
    return change;
}

}  // namespace

Outcome act(RoomState& state, const CommandContext& context, const protocol::Reorder& command) {
    if (auto objection = unless_host_in(Phase::lobby, state, context)) return *objection;
    if (!std::ranges::is_permutation(command.seats, state.seated())) {
        return refusal(ErrorCode::bad_player, "`seats` has to list every seated player once.");
    }

    std::vector<Occupant> reordered;
    reordered.reserve(command.seats.size());
    for (const PlayerId player : command.seats)
        reordered.push_back(*state.find(player));
    state.occupants = std::move(reordered);
    return Change{.event = protocol::Reordered{}, .room = true};
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::Start& command) {
    if (auto objection = unless_host_in(Phase::lobby, state, context)) return *objection;
    const std::set<PlayerId> without(command.without.begin(), command.without.end());
    const auto plays = [&](const Occupant& occupant) { return !without.contains(occupant.id); };
    const auto players = std::ranges::count_if(state.occupants, plays);
    if (command.solo && (players != 1 || std::ranges::find_if(state.occupants, plays)->bot)) {
        return refusal(ErrorCode::bad_player, "A solo game is for exactly one person. Put the others in `without`.");
    }
    if (!command.solo && players < 2) {
        return refusal(ErrorCode::too_few_players, "A game needs two or more players.");
    }
    if (auto objection = unless_store_has_room(state, context)) return *objection;

    std::vector<Occupant> players_first;
    std::ranges::copy_if(state.occupants, std::back_inserter(players_first), plays);
    std::ranges::remove_copy_if(state.occupants, std::back_inserter(players_first), plays);
    state.occupants = std::move(players_first);
    for (Occupant& occupant : state.occupants) {
        occupant.waiting = !plays(occupant);
        const bool takes_part = !occupant.bot && (plays(occupant) || occupant.id == state.host);
        if (takes_part) occupant.role = std::max(occupant.role, Role::member);
    }
    const Match& match = state.match.emplace(next_game(state, context));
    const rules::Seat starter = match.setup().starter;
    state.in_lobby = false;
    state.games_so_far = match.setup().number;
    if (!command.solo) state.last_starter = Starter{match.player_at(starter), starter};
    return change_to_everyone(state, protocol::Started{match.player_at(starter)});
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::Rematch&) {
    if (auto objection = unless_host_in(Phase::finished, state, context)) return *objection;

    Change change = change_to_everyone(state, protocol::Rematched{});
    std::erase_if(state.occupants, [](const Occupant& occupant) { return occupant.left; });
    for (Occupant& occupant : state.occupants) {
        occupant.waiting = false;
        occupant.hints = 0;
        occupant.timeouts = 0;
        occupant.nudged_in.reset();
        occupant.stand_in.reset();
    }
    state.in_lobby = true;
    state.first_step = state.match->game().latest_step();
    state.stopped_clock.reset();
    state.match.reset();
    return change;
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::Chat& command) {
    if (auto objection = unless_seated(context)) return *objection;
    if (auto objection = unless_store_has_room(state, context)) return *objection;

    if (state.chat.size() == chat_lines_kept) state.chat.erase(state.chat.begin());
    state.chat.push_back(
        {context.sender, state.find(context.sender)->name, command.text, context.services.clock.date()});
    ++state.chat_lines_so_far;
    return Change{.event = state.chat.back()};
}

}  // namespace pasch::rooms
