#include "protocol/wire/game_log.hpp"

#include <algorithm>

#include "protocol/wire/json_reader.hpp"

namespace pasch::protocol {

void check_json(const JsonReader& json, const Participant& participant) {
    if (participant.id == PlayerId::nobody) json["id"].complain("takes a player id such as p1");
}

const Seed& GameSetup::seed_for(std::int64_t move) const {
    const auto next = std::ranges::upper_bound(later_seeds, move, {}, &LaterSeed::first_move);
    return next == later_seeds.begin() ? seed : std::prev(next)->seed;
}

rules::Game GameSetup::new_game() const {
    std::vector<rules::Seating> seatings;
    seatings.reserve(players.size());
    for (const Participant& player : players)
        seatings.push_back(player.seating());
    return {rules, seats_at_start(), starter, first_step, seatings};
}

int GameSetup::seats_at_start() const {
    return static_cast<int>(std::ranges::count(players, false, &Participant::dealt_in));
}

std::optional<rules::Seat> GameSetup::seat_of(PlayerId player) const {
    for (rules::Seat seat = 0; seat < std::ssize(players); ++seat) {
        if (players[seat].id == player) return seat;
    }
    return std::nullopt;
}

std::vector<PlayerId> GameSetup::ids_of(std::span<const rules::Seat> seats) const {
    std::vector<PlayerId> ids;
    ids.reserve(seats.size());
    for (const rules::Seat seat : seats)
        ids.push_back(players[seat].id);
    return ids;
}

bool follows(const LoggedMove& move, const rules::Game& game) {
    return game.can_apply(move.event) && move.step == game.step_of(move.event);
}

std::optional<rules::Game> GameLog::replay() const {
    rules::Game game = setup.new_game();
    for (const LoggedMove& move : moves) {
        if (!follows(move, game)) return std::nullopt;
        game.apply(move.event);
    }
    return game;
}

GameVersion GameLog::version() const {
    return {setup.latest_seed(), moves.empty() ? 0 : std::ranges::max_element(moves, {}, &LoggedMove::step)->step};
}

std::vector<bool> GameLog::stand_ins() const {
    std::vector<bool> stood_in(setup.players.size());
    for (const LoggedMove& move : moves) {
        if (setup.is_by_stand_in(move)) stood_in[move.event.seat] = true;
    }
    return stood_in;
}

}  // namespace pasch::protocol
