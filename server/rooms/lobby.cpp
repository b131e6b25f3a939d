#include "rooms/lobby.hpp"

#include <algorithm>

#include "rooms/checks.hpp"

namespace pasch::rooms {
namespace {

rules::Seat next_starter(const Table& table, const protocol::GameSetup& setup) {
    const int seats = static_cast<int>(setup.players.size());
    if (!table.last_starter) return protocol::draw_starter(setup.seed, seats);
    // If the last starter has gone, the next in order has moved up into that seat.
    const std::optional<rules::Seat> last = setup.seat_of(table.last_starter->player);
    return (last ? *last + 1 : table.last_starter->seat) % seats;
}

protocol::GameSetup next_game(const Table& table, const Occasion& occasion) {
    protocol::GameSetup setup{
        .number = table.games_so_far + 1,
        .rules = table.rules,
        .players = {table.members.begin(), table.members.end()},
        .first_step = table.first_step,
        .started_at = occasion.services.clock.date(),
    };
    occasion.services.entropy.fill(setup.seed);
    setup.starter = next_starter(table, setup);
    return setup;
}

Change change_to_every_seat(const Table& table, protocol::Event event) {
    const std::vector<PlayerId> seats = table.seated();
    return {
        .event = std::move(event), .checkpoint = true, .room = true, .turn = true, .players = seats, .sheets = seats};
}

}  // namespace

Outcome act(Table& table, const Occasion& occasion, const protocol::Configure& command) {
    if (auto objection = unless_host_in(Phase::lobby, table, occasion)) return *objection;
    if (!command.change) return refusal(ErrorCode::bad_rules, command.change.error());

    table.rules = command.change->applied_to(table.rules);
    return Change{.event = protocol::Configured{}, .checkpoint = true, .room = true};
}

Outcome act(Table& table, const Occasion& occasion, const protocol::Reorder& command) {
    if (auto objection = unless_host_in(Phase::lobby, table, occasion)) return *objection;
    if (!std::ranges::is_permutation(command.seats, table.seated())) {
        return refusal(ErrorCode::bad_player, "`seats` has to list every seated player once.");
    }

    std::vector<Member> reordered;
    reordered.reserve(command.seats.size());
    for (const PlayerId player : command.seats)
        reordered.push_back(*table.find(player));
    table.members = std::move(reordered);
    return Change{.event = protocol::Reordered{}, .checkpoint = true, .room = true};
}

Outcome act(Table& table, const Occasion& occasion, const protocol::Start&) {
    if (auto objection = unless_host_in(Phase::lobby, table, occasion)) return *objection;
    if (table.members.size() < 2) return refusal(ErrorCode::too_few_players, "A game needs two or more players.");
    if (auto objection = unless_store_has_room(table, occasion)) return *objection;

    const Match& match = table.match.emplace(next_game(table, occasion));
    const rules::Seat starter = match.setup().starter;
    table.in_lobby = false;
    table.games_so_far = match.setup().number;
    table.last_starter = Starter{match.player_at(starter), starter};
    return change_to_every_seat(table, protocol::Started{match.player_at(starter)});
}

Outcome act(Table& table, const Occasion& occasion, const protocol::Rematch&) {
    if (auto objection = unless_host_in(Phase::finished, table, occasion)) return *objection;

    Change change = change_to_every_seat(table, protocol::Rematched{});
    std::erase_if(table.members, [](const Member& member) { return member.left; });
    for (Member& member : table.members) {
        member.waiting = false;
        member.hints = 0;
    }
    table.in_lobby = true;
    table.first_step = table.match->step();
    table.stopped_clock.reset();
    table.match.reset();
    return change;
}

Outcome act(Table& table, const Occasion& occasion, const protocol::Chat& command) {
    if (auto objection = unless_seated(occasion)) return *objection;
    if (auto objection = unless_store_has_room(table, occasion)) return *objection;

    if (table.chat.size() == chat_lines_kept) table.chat.erase(table.chat.begin());
    table.chat.push_back(
        {occasion.sender, table.find(occasion.sender)->name, command.text, occasion.services.clock.date()});
    ++table.chat_lines_so_far;
    return Change{.event = table.chat.back()};
}

}  // namespace pasch::rooms
