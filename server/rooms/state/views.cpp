#include "rooms/state/views.hpp"

#include "protocol/rules/decide.hpp"

namespace pasch::rooms {
namespace {

std::vector<PlayerId> players_at(const Match& match, const std::vector<rules::Seat>& seats) {
    std::vector<PlayerId> players;
    players.reserve(seats.size());
    for (const rules::Seat seat : seats)
        players.push_back(match.player_at(seat));
    return players;
}

protocol::RoomView room_view(const RoomState& state) {
    protocol::RoomView view{
        .code = state.code.text(),
        .phase = state.phase(),
        .game = state.games_so_far,
        .host = state.host,
        .seats = state.seated(),
        .waiting = state.waiting(),
        .rules = state.rules,
        .name = state.club.name,
        .owners = state.owners(),
        .closed = state.club.is_closed,
        .barred = state.club.barred,
    };
    for (const Knock& knock : state.club.knocks)
        view.knocks.push_back({knock.number, knock.name, knock.player});
    if (!state.match) return view;
    const Match& match = *state.match;
    const std::vector<std::optional<int>> places = match.game().places();
    for (rules::Seat seat = 0; seat < match.game().seats(); ++seat) {
        if (const std::optional<int> place = places[seat]) view.places.emplace_back(match.player_at(seat), *place);
    }
    view.winners = players_at(match, match.game().winners());
    view.ended_early = match.game().ended_early();
    view.commitment = protocol::to_hex(protocol::commitment_to(match.setup().seed));
    if (match.game().is_over()) view.seed = protocol::to_hex(match.setup().seed);
    return view;
}

/// Null for someone who is not in the present game.
const rules::Player* in_game(const RoomState& state, PlayerId player) {
    const std::optional<rules::Seat> seat = state.match ? state.match->setup().seat_of(player) : std::nullopt;
    return seat ? &state.match->game().player(*seat) : nullptr;
}

std::optional<protocol::PlayerView> player_view(const RoomState& state, PlayerId player) {
    const Occupant* const occupant = state.find(player);
    if (occupant == nullptr) return std::nullopt;
    const rules::Player* const playing = in_game(state, player);
    return protocol::PlayerView{
        .name = occupant->name,
        .connected = occupant->bot ? !occupant->left : state.connected.contains(player),
        .bot = occupant->bot,
        .bonus_throws = playing == nullptr ? 0 : playing->bonus_throws,
        .left = occupant->left,
        .stand_in = occupant->stand_in,
        .hints = occupant->hints,
        .member = occupant->role >= Role::member,
        .look = occupant->look,
    };
}

std::optional<protocol::SheetView> sheet_view(const RoomState& state, PlayerId player) {
    const rules::Player* const playing = in_game(state, player);
    if (playing == nullptr) return std::nullopt;
    return protocol::SheetView{&playing->sheet, &state.match->game().rules().scoring};
}

PlayerId who_may_take_back(const Match& match) {
    const std::optional<rules::LastEntry>& entry = match.game().last_entry();
    if (!entry || match.last_entry_is_final()) return PlayerId::nobody;
    const bool is_allowed = rules::decide(match.game(), entry->turn.seat, rules::TakeBack{}).has_value();
    return is_allowed ? match.player_at(entry->turn.seat) : PlayerId::nobody;
}

protocol::TurnView turn_view(const Match& match) {
    const rules::Game& game = match.game();
    const rules::Turn& turn = game.turn();
    protocol::TurnView view{
        .step = match.step(),
        .player = match.player_at(turn.seat),
        .awaits_gift = turn.awaits_gift,
        .held = match.shown_holds(),
        .throws = turn.throws,
        .throws_left = turn.throws_left(),
        .columns = rules::writable_columns(game.rules(), game.mover().sheet),
        .takeback = who_may_take_back(match),
        .deadline = match.clock().deadline(),
    };
    if (turn.throws > 0) view.dice = turn.dice;
    if (turn.awaits_gift) view.recipients = players_at(match, game.opponents_of(turn.seat));
    if (turn.throws > 0 && !turn.awaits_gift) view.options = rules::writable_fields(game.rules(), game.mover().sheet);
    for (const rules::Field field : view.options) {
        view.entries[index_of(field)] = rules::entry_for(game.rules().scoring, field, turn.dice, turn.throws);
    }
    return view;
}

}  // namespace

protocol::Parts whole_of(const RoomState& state) {
    Change everything{.event = {}, .room = true, .turn = true};
    for (const Occupant& occupant : state.occupants)
        everything.players.push_back(occupant.id);
    if (state.match) everything.sheets = state.seated();
    return parts_touched_by(everything, state);
}

protocol::Parts parts_touched_by(const Change& change, const RoomState& state) {
    protocol::Parts parts{.has_turn = change.turn};
    if (change.room) parts.room = room_view(state);
    for (const PlayerId player : change.players)
        parts.players.push_back({player, player_view(state, player)});
    for (const PlayerId player : change.sheets)
        parts.sheets.push_back({player, sheet_view(state, player)});
    if (change.turn && state.phase() == Phase::playing) parts.turn = turn_view(*state.match);
    return parts;
}

protocol::Welcome welcome_to(const RoomState& state, PlayerId player, std::string_view token, Time now) {
    protocol::Welcome welcome{.player = player, .now = now, .chat = state.chat};
    if (player != PlayerId::nobody) welcome.token = token;
    if (state.match) {
        welcome.log = state.match->recent_moves();
        welcome.setup = &state.match->setup();
    }
    return welcome;
}

}  // namespace pasch::rooms
