#include <algorithm>
#include <set>

#include "rooms/lobby/commands.hpp"
#include "rooms/match/commands.hpp"

namespace pasch::rooms {
namespace {

rules::Seat next_starter(const Lobby& lobby, const protocol::GameSetup& setup) {
    const int seats = static_cast<int>(setup.players.size());
    if (!lobby.last_starter) return protocol::draw_starter(setup.seed, seats);

    // If the last starter has gone, the next in order has moved up into that seat.
    const std::optional<rules::Seat> last = setup.seat_of(lobby.last_starter->player);
    return (last ? *last + 1 : lobby.last_starter->seat) % seats;
}

/// Whether starting a game now makes members. A member has to be there to see it; without any, everyone has to be.
bool is_start_witnessed(const RoomState& state, const Context& context) {
    const Club& club = state.club;
    const auto is_there = [&](const Person& person) { return state.connected.contains(person.id); };
    if (club.is(Role::member, context.sender)) return true;
    if (club.opener || club.has(Role::member)) {
        return std::ranges::any_of(club.people,
                                   [&](const Person& each) { return each.role >= Role::member && is_there(each); });
    }
    return std::ranges::all_of(club.people, [&](const Person& each) { return !each.has_seat() || is_there(each); });
}

/// Those who sit out move to the end of the order.
protocol::Event start_match(RoomState& state, const Context& context, const std::set<PlayerId>& players) {
    Lobby& lobby = state.lobby;
    lobby.evening.lapse(context.date());
    protocol::GameSetup setup{.number = ++lobby.games_so_far,
                              .rules = lobby.rules,
                              .first_step = lobby.first_step,
                              .started_at = context.date()};
    std::vector<Place> sitting_out;
    std::ranges::copy_if(lobby.places, std::back_inserter(sitting_out),
                         [&](const Place& place) { return !players.contains(place.id); });
    std::erase_if(lobby.places, [&](const Place& place) { return !players.contains(place.id); });
    for (const Place& place : lobby.places) {
        const auto level = place.bot ? std::optional(place.bot->level) : std::nullopt;
        setup.players.push_back({place.id, state.name_of(place), level, place.handicap, place.own_dice});
        if (place.own_dice) lobby.own_dice_at = context.date();
        if (!place.bot) state.club.find(place.id)->is_on_record = true;
    }
    std::ranges::move(sitting_out, std::back_inserter(lobby.places));
    context.services.entropy.fill(setup.seed);
    setup.starter = next_starter(lobby, setup);

    Match& match = state.match.emplace(std::move(setup), context.now);
    for (Place& place : lobby.places) {
        place.sits_out.reset();
        if (const auto seat = match.seat_of(place.id)) match.seat(*seat).stand_in = std::exchange(place.stand_in, {});
    }
    if (is_start_witnessed(state, context)) {
        admit_players(state.club, match);
        Role& role = state.club.find(context.sender)->role;
        role = std::max(role, Role::member);
    }

    const rules::Seat starter = match.setup().starter;
    if (!match.setup().is_solo()) lobby.last_starter = Starter{match.player_at(starter), starter};
    return protocol::Started{match.player_at(starter)};
}

protocol::Event back_to_lobby(RoomState& state, Time date) {
    state.lobby.evening.tally = state.lobby.evening.with(*state.match);
    state.lobby.evening.lapse(date);
    for (Place& place : state.lobby.places)
        place.stand_in.reset();
    state.lobby.first_step = state.match->game().latest_step();
    state.match.reset();
    return protocol::Rematched{};
}

/// Keeps the bots that are wanted already, and so their names and ids.
void seat_exactly(RoomState& state, std::vector<protocol::BotLevel> wanted) {
    std::erase_if(state.lobby.places, [&](const Place& place) {
        if (!place.bot) return false;
        const auto found = std::ranges::find(wanted, place.bot->level);
        if (found == wanted.end()) return true;
        wanted.erase(found);
        return false;
    });
    for (const protocol::BotLevel level : wanted)
        seat_bot(state, level);
}

}  // namespace

void admit_players(Club& club, const Match& match) {
    club.is_established = true;
    for (const protocol::Participant& player : match.setup().players) {
        Person* const person = club.find(player.id);
        if (person != nullptr && person->role == Role::visitor && match.plays(player.id)) person->role = Role::member;
    }
}

ActResult act(RoomState& state, const Context& context, const protocol::Start& command) {
    if (auto objection = unless_host_in(Phase::lobby, state, context)) return *objection;
    std::set<PlayerId> players;
    for (const Place& place : state.lobby.places) {
        if (command.without || !state.sits_out(place)) players.insert(place.id);
    }
    for (const PlayerId player : command.without.value_or(std::vector<PlayerId>{}))
        players.erase(player);

    if (command.solo && (players.size() != 1 || !state.club.has_seat(*players.begin()))) {
        return refusal(ErrorCode::bad_player, "A solo game is for exactly one person. Put the others in `without`.");
    }
    if (!command.solo && players.size() < 2) {
        return refusal(ErrorCode::too_few_players, "A game needs two or more players who do not sit out.");
    }
    if (auto objection = unless_store_has_room(state, context)) return *objection;
    return start_match(state, context, players);
}

ActResult act(RoomState& state, const Context& context, const protocol::DealIn& command) {
    if (auto objection = unless_host_in(Phase::playing, state, context)) return *objection;
    Match& match = *state.match;
    if (!state.club.has_seat(command.player) || match.seat_of(command.player))
        return refusal(ErrorCode::bad_player, "Only a person who waits for the next game can be dealt in.");
    if (!match.game().takes_latecomers() || match.game().seats() == protocol::most_seats)
        return refusal(ErrorCode::wrong_phase, std::string(describe(rules::Refusal::too_late_to_join)));

    Place& place = *state.lobby.find(command.player);
    place.own_dice = command.own_dice.value_or(place.own_dice);
    if (place.own_dice) state.lobby.own_dice_at = context.date();
    state.club.find(place.id)->is_on_record = true;
    const protocol::Participant player{place.id,       state.name_of(place), std::nullopt,
                                       place.handicap, place.own_dice,       true};
    const rules::Seat seat = match.add_seat(player, std::exchange(place.stand_in, {}));
    return must_succeed(play(match, {seat, rules::DealtIn{player.seating()}, protocol::Actor::host}, context.now));
}

ActResult act(RoomState& state, const Context& context, const protocol::Rematch&) {
    if (auto objection = unless_host_in(Phase::finished, state, context)) return *objection;
    return back_to_lobby(state, context.date());
}

ActResult quick_start(RoomState& state, const Context& context, const protocol::QuickStart& command,
                      const std::function<void(const protocol::Event&)>& publish) {
    const int seats = context.services.limits.seats;
    if (auto objection = unless_owner(state, context)) return *objection;
    if (state.phase() == Phase::playing && !command.replace) {
        return refusal(ErrorCode::wrong_phase, "A game is running. `replace` ends it.");
    }
    if (command.against &&
        std::ranges::count_if(state.club.people, &Person::has_seat) + std::ssize(*command.against) > seats) {
        return refusal(ErrorCode::room_full, fmt::format("A room has {} seats.", seats));
    }
    if (auto objection = unless_store_takes_a_game(context)) return *objection;

    if (state.phase() == Phase::playing) publish(end_early(*state.match, context.now));
    if (state.match) publish(back_to_lobby(state, context.date()));
    if (command.against) seat_exactly(state, *command.against);
    pass_host(state.lobby, context.sender);
    state.lobby.find(context.sender)->own_dice = false;

    std::set players{context.sender};
    for (const Place& place : state.lobby.places) {
        if (place.bot) players.insert(place.id);
    }
    return start_match(state, context, players);
}

}  // namespace pasch::rooms
