#include "rooms/views.hpp"

#include "rules/decide.hpp"

namespace pasch::rooms {
namespace {

std::vector<PlayerId> players_at(const Match& match, const std::vector<rules::Seat>& seats) {
    std::vector<PlayerId> players;
    players.reserve(seats.size());
    for (const rules::Seat seat : seats)
        players.push_back(match.player_at(seat));
    return players;
}

protocol::RoomView room_view(const Table& table) {
    protocol::RoomView view{
        .code = table.code.text(),
        .phase = table.phase(),
        .game = table.games_so_far,
        .host = table.host,
        .seats = table.seated(),
        .waiting = table.waiting(),
        .rules = table.rules,
    };
    if (!table.match) return view;
    const Match& match = *table.match;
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
const rules::Player* in_game(const Table& table, PlayerId player) {
    const std::optional<rules::Seat> seat = table.match ? table.match->setup().seat_of(player) : std::nullopt;
    return seat ? &table.match->game().player(*seat) : nullptr;
}

std::optional<protocol::PlayerView> player_view(const Table& table, PlayerId player) {
    const Member* const member = table.find(player);
    if (member == nullptr) return std::nullopt;
    const rules::Player* const playing = in_game(table, player);
    return protocol::PlayerView{
        .name = member->name,
        .connected = member->bot ? !member->left : table.connected.contains(player),
        .bot = member->bot,
        .bonus_throws = playing == nullptr ? 0 : playing->bonus_throws,
        .left = member->left,
        .stand_in = member->stand_in,
        .hints = member->hints,
    };
}

std::optional<protocol::SheetView> sheet_view(const Table& table, PlayerId player) {
    const rules::Player* const playing = in_game(table, player);
    if (playing == nullptr) return std::nullopt;
    return protocol::SheetView{&playing->sheet, &table.match->game().rules().scoring};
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

protocol::Parts whole_of(const Table& table) {
    Change everything{.event = {}, .room = true, .turn = true};
    for (const Member& member : table.members)
        everything.players.push_back(member.id);
    if (table.match) everything.sheets = table.seated();
    return parts_touched_by(everything, table);
}

protocol::Parts parts_touched_by(const Change& change, const Table& table) {
    protocol::Parts parts{.has_turn = change.turn};
    if (change.room) parts.room = room_view(table);
    for (const PlayerId player : change.players)
        parts.players.push_back({player, player_view(table, player)});
    for (const PlayerId player : change.sheets)
        parts.sheets.push_back({player, sheet_view(table, player)});
    if (change.turn && table.phase() == Phase::playing) parts.turn = turn_view(*table.match);
    return parts;
}

protocol::Welcome welcome_to(const Table& table, PlayerId player, std::string_view token, Time now) {
    protocol::Welcome welcome{.player = player, .now = now, .chat = table.chat};
    if (player != PlayerId::nobody) welcome.token = token;
    if (table.match) {
        welcome.log = table.match->recent_moves();
        welcome.setup = &table.match->setup();
    }
    return welcome;
}

}  // namespace pasch::rooms
