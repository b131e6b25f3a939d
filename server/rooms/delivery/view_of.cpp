#include "rooms/delivery/view_of.hpp"

#include "protocol/rules/decide.hpp"

namespace pasch::rooms {
namespace {

void show_club(protocol::RoomView& room, const RoomState& state) {
    const Club& club = state.club;
    room.name = club.name;
    room.own = club.is_own;
    room.has_paper = club.paper_games_so_far > 0;
    room.owners = club.owners();
    room.heir = club.heir();
    if (!state.match) room.saved_rules = club.saved_rules;

    room.closed = club.is_closed;
    for (const Name& name : club.barred)
        room.barred.push_back(name.text());
    for (const Knock& knock : club.knocks) {
        protocol::KnockView& shown = room.knocks.emplace_back(knock.number);
        shown.watch = !knock.name;
        if (shown.watch) continue;
        shown.name = knock.name->text();
        if (const PlayerId player = club.called(*knock.name); club.has_seat(player)) shown.player = player;
    }
    for (const Device& screen : club.screens)
        room.screens.push_back({screen.id, screen.let_in_by});
    for (const Person& person : club.people) {
        for (const Device& device : person.devices) {
            if (device.knock) room.unconfirmed.push_back({device.id, person.id, *device.knock, device.let_in_by});
        }
    }
}

/// `player` has what holds for their seat or place. For a person, the club adds the rest.
void show_player(View& view, const RoomState& state, PlayerId id, protocol::PlayerView player) {
    player.connected = player.bot ? !player.left : state.connected.contains(id);
    if (const Person* const person = state.club.find(id)) {
        player.name = person->name.text();
        player.member = person->role >= Role::member;
        player.look = person->look;
    }
    view.players.emplace_back(id, std::move(player));
}

/// Together a turn offers only its own entry for taking back; in turn, also that of the turn before.
PlayerId who_may_take_back(const Match& match, const rules::Turn& turn) {
    const rules::Game& game = match.game();
    const bool is_own = game.is_together() || game.fresh_entries().empty();
    const rules::Seat seat = is_own ? turn.seat : game.fresh_entries().front().turn.seat;
    const bool is_allowed =
        !turn.is_late && !match.is_entry_final(seat) && rules::decide(game, seat, rules::TakeBack{}).has_value();
    return is_allowed ? match.player_at(seat) : PlayerId::nobody;
}

ShownTurn turn_view(const Match& match, const rules::Turn& turn, Time date_at_zero) {
    const rules::Game& game = match.game();
    ShownTurn view{.turn = turn, .held = match.shown_holds(turn), .takeback = who_may_take_back(match, turn)};
    if (match.is_nudged(turn.seat)) view.nudged_by = match.seat(turn.seat).nudged_by;
    if (const std::optional<Uptime> deadline = match.clock().deadline(); deadline && !turn.is_late)
        view.deadline = date_at_zero + *deadline;
    if (turn.awaits == rules::Awaits::gift) view.recipients = match.setup().ids_of(game.recipients_for(turn.seat));
    if (game.is_together() && turn.awaits != rules::Awaits::move) view.entry = *game.fresh_entry_of(turn.seat);
    return view;
}

void show_seals(protocol::RoomView& room, const Match& match) {
    const protocol::GameSetup& setup = match.setup();
    for (std::size_t index = 0; index < match.commitments().size(); ++index) {
        if (room.commitment) room.earlier_seals.push_back({*room.commitment, room.seed});
        room.commitment = match.commitments()[index];
        if (!match.is_running()) room.seed = index == 0 ? setup.seed : setup.later_seeds[index - 1].seed;
    }
}

void show_match(View& view, const RoomState& state, Time date_at_zero) {
    const Match& match = *state.match;
    const rules::Game& game = match.game();
    protocol::RoomView& room = view.room;
    room.winners = match.setup().ids_of(game.winners());
    room.ended_early = game.ended_early();
    show_seals(room, match);
    room.values = match.values();
    room.takes_latecomers = game.takes_latecomers();
    room.paused = match.pause().has_value();
    if (room.paused) room.paused_by = match.pause()->by;

    const std::vector<std::optional<int>> places = game.places();
    view.sheets.reserve(places.size());
    for (rules::Seat seat = 0; seat < game.seats(); ++seat) {
        const auto& [id, name, bot, handicap, own_dice, dealt_in] = match.setup().players[seat];
        room.seats.push_back(id);
        if (places[seat]) room.places.emplace_back(id, *places[seat]);
        view.sheets.emplace_back(
            id, ShownSheet{game.player(seat).sheet, game.total(seat), own_dice, game.player(seat).written});
        // A restore numbers a bot whose name a person has taken meanwhile.
        const Place* const place = bot ? state.lobby.find(id) : nullptr;
        show_player(view, state, id,
                    {.name = place == nullptr ? name : state.name_of(*place),
                     .bot = bot,
                     .bonus_throws = game.player(seat).bonus_throws,
                     .left = game.player(seat).left || (game.is_over() && state.lobby.find(id) == nullptr),
                     .stand_in = match.seat(seat).stand_in,
                     .hints = match.seat(seat).hints,
                     .handicap = handicap,
                     .own_dice = own_dice,
                     .dealt_in = dealt_in,
                     .catching_up = match.is_running() && game.player(seat).is_catching_up});
    }
    view.turns.reserve(game.all_turns().size());
    for (const rules::Turn& turn : game.all_turns())
        view.turns.emplace_back(match.player_at(turn.seat), turn_view(match, turn, date_at_zero));
}

}  // namespace

View view_of(const RoomState& state, Time date_at_zero) {
    const Lobby& lobby = state.lobby;
    View view{{.code = state.code.text(),
               .phase = state.phase(),
               .game = lobby.games_so_far,
               .host = lobby.host,
               .rules = lobby.rules,
               .restored = lobby.restored,
               .hurried = lobby.hurried}};
    view.players.reserve(lobby.places.size());
    view.room.evening = ranked(state.match ? lobby.evening.with(*state.match) : lobby.evening.tally, state.club);
    show_club(view.room, state);
    if (state.match) show_match(view, state, date_at_zero);

    for (const Place& place : lobby.places) {
        if (state.match && state.match->seat_of(place.id)) continue;
        (state.match ? view.room.waiting : view.room.seats).push_back(place.id);
        if (!state.match && state.sits_out(place)) view.room.sitting_out.push_back(place.id);
        show_player(view, state, place.id,
                    {.name = state.name_of(place),
                     .bot = place.bot ? std::optional(place.bot->level) : std::nullopt,
                     .stand_in = place.stand_in,
                     .handicap = place.handicap,
                     .own_dice = place.own_dice});
    }
    return view;
}

std::vector<protocol::DeviceView> devices_of(const Person& person) {
    std::vector<protocol::DeviceView> views;
    views.reserve(person.devices.size());
    for (const Device& device : person.devices)
        views.push_back(
            {device.id, device.added_at, device.seen_at, device.let_in_by, device.is_confirmed(), device.knock});
    return views;
}

}  // namespace pasch::rooms
