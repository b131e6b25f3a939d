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
        .paused_by = state.paused_by,
        .hurried = state.hurried,
    };
    for (const Knock& knock : state.club.knocks)
        view.knocks.push_back({knock.number, knock.name, knock.player});
    if (!state.match) {
        view.saved_rules = state.club.saved_rules;
        return view;
    }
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

std::optional<rules::Seat> seat_in_game(const RoomState& state, PlayerId player) {
    return state.match ? state.match->setup().seat_of(player) : std::nullopt;
}

std::optional<protocol::PlayerView> player_view(const RoomState& state, PlayerId player) {
    const Occupant* const occupant = state.find(player);
    if (occupant == nullptr) return std::nullopt;
    const std::optional<rules::Seat> seat = seat_in_game(state, player);
    return protocol::PlayerView{
        .name = occupant->name,
        .connected = occupant->bot ? !occupant->left : state.connected.contains(player),
        .bot = occupant->bot,
        .bonus_throws = seat ? state.match->game().player(*seat).bonus_throws : 0,
        .left = occupant->left,
        .stand_in = occupant->stand_in,
        .hints = occupant->hints,
        .member = occupant->role >= Role::member,
        .look = occupant->look,
        .handicap = occupant->handicap,
    };
}

std::optional<protocol::SheetView> sheet_view(const RoomState& state, PlayerId player) {
    const std::optional<rules::Seat> seat = seat_in_game(state, player);
    if (!seat) return std::nullopt;
    return protocol::SheetView{&state.match->game(), *seat};
}

/// Together a turn offers only its own entry for taking back; in turn, also that of the turn before.
PlayerId who_may_take_back(const Match& match, const rules::Turn& turn) {
    const rules::Game& game = match.game();
    const bool is_own = game.is_together() || game.fresh_entries().empty();
    const rules::Seat seat = is_own ? turn.seat : game.fresh_entries().front().turn.seat;
    const bool is_allowed = !match.is_entry_final(seat) && rules::decide(game, seat, rules::TakeBack{}).has_value();
    return is_allowed ? match.player_at(seat) : PlayerId::nobody;
}

/// `options` has what each field offers in the first column where it is open, which is where a simple program puts it.
void add_offers(protocol::TurnView& view, const rules::Game& game, const rules::Turn& turn) {
    const bool lists_cells = offers_depend_on_column(game.rules());
    rules::FieldSet open_before;
    for (const int column : view.columns) {
        const rules::Vacancies vacancies = vacancies_in(game.rules(), game.player(turn.seat).sheet, column);
        if (!lists_cells && (vacancies.open - open_before).empty()) continue;
        const rules::Offers offers = offers_for(game.rules().scoring, vacancies, turn.dice, turn.throws);
        if (lists_cells) view.cells.emplace_back(column, offers);
        for (const rules::Field field : offers.fields - open_before) {
            view.options.fields.insert(field);
            view.options.entries[index_of(field)] = offers[field];
        }
        open_before = open_before | vacancies.open;
    }
}

protocol::TurnView turn_view(const RoomState& state, const rules::Turn& turn) {
    const Match& match = *state.match;
    const rules::Game& game = match.game();
    const rules::Sheet& sheet = game.player(turn.seat).sheet;
    protocol::TurnView view{
        .step = turn.step,
        .player = match.player_at(turn.seat),
        .awaits = turn.awaits,
        .held = match.shown_holds(turn),
        .throws = turn.throws,
        .throws_left = turn.throws_left(),
        .columns = rules::writable_columns(game.rules(), sheet),
        .takeback = who_may_take_back(match, turn),
        .deadline = match.clock().date_of_deadline(),
        .entry = game.is_together() ? game.fresh_entry_of(turn.seat) : nullptr,
        .nudged = state.occupants[turn.seat].nudged_in == match.turns_opened(),
    };
    if (turn.throws > 0) view.dice = turn.dice;
    if (turn.awaits == rules::Awaits::gift) view.recipients = players_at(match, game.recipients_for(turn.seat));
    if (turn.throws > 0 && turn.awaits == rules::Awaits::move) add_offers(view, game, turn);
    return view;
}

void add_turns(protocol::Parts& parts, const Change& change, const RoomState& state) {
    if (!state.match || !state.match->game().is_together()) {
        parts.has_turn = true;
        if (state.phase() == Phase::playing) parts.turn = turn_view(state, state.match->game().turns().front());
        return;
    }
    const Match& match = *state.match;
    for (rules::Seat seat = 0; seat < match.game().seats(); ++seat) {
        if (!change.turn && match.player_at(seat) != change.turn_of) continue;
        auto& entry = parts.turns.emplace_back(match.player_at(seat));
        if (const rules::Turn* const turn = match.game().turn_of(seat)) entry.view = turn_view(state, *turn);
    }
}

}  // namespace

protocol::Parts whole_of(const RoomState& state, PlayerId viewer) {
    Change everything{.event = {}, .room = true, .turn = true};
    for (const Occupant& occupant : state.occupants)
        everything.players.push_back(occupant.id);
    if (state.match) everything.sheets = state.seated();

    protocol::Parts whole = parts_touched_by(everything, state);
    std::erase_if(whole.turns, [](const auto& entry) { return !entry.view; });
    whole.has_turn = true;
    for (const auto& [player, turn] : whole.turns) {
        if (player == viewer && turn->awaits != rules::Awaits::round) whole.turn = turn;
    }
    return whole;
}

protocol::Parts parts_touched_by(const Change& change, const RoomState& state) {
    protocol::Parts parts;
    if (change.room) parts.room = room_view(state);
    for (const PlayerId player : change.players)
        parts.players.push_back({player, player_view(state, player)});
    for (const PlayerId player : change.sheets)
        parts.sheets.push_back({player, sheet_view(state, player)});
    if (change.turn || change.turn_of != PlayerId::nobody) add_turns(parts, change, state);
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
