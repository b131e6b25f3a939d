#include "protocol/records/setup_json.hpp"

#include <algorithm>
#include <set>

#include "protocol/wire/json_reader.hpp"
#include "protocol/wire/json_writer.hpp"

namespace pasch::protocol {

SetupView view_of(const GameSetup& setup) {
    std::vector<LaterSeal> restores;
    restores.reserve(setup.later_seeds.size());
    for (const auto& [first_move, seed] : setup.later_seeds)
        restores.push_back({first_move, seed, commitment_to(seed)});
    return {.game = setup.number,
            .started_at = setup.started_at,
            .rules = setup.rules,
            .players = setup.players,
            .starter = setup.players[setup.starter].id,
            .first_step = setup.first_step,
            .seed = setup.seed,
            .restores = std::move(restores)};
}

void write_json(JsonWriter& json, const GameSetup& setup) {
    json.value(view_of(setup));
}

void read_json(const JsonReader& json, GameSetup& setup) {
    auto view = json.as<SetupView>();
    setup = {.number = view.game,
             .rules = view.rules,
             .players = std::move(view.players),
             .first_step = view.first_step,
             .seed = view.seed,
             .started_at = view.started_at};
    for (const LaterSeal& later : view.restores.value_or(std::vector<LaterSeal>{}))
        setup.later_seeds.push_back({later.move, later.seed});

    std::set<PlayerId> ids;
    for (const Participant& player : setup.players) {
        if (!ids.insert(player.id).second) json["players"].complain("lists a player twice");
    }
    if (!rules::Range{1, most_seats}.contains(std::ssize(ids))) json["players"].complain("takes 1 to 1000 players");

    const std::optional<rules::Seat> starter = setup.seat_of(view.starter);
    if (!starter) json["starter"].complain("is none of the players");
    setup.starter = starter.value_or(0);
    if (!std::ranges::is_sorted(setup.players, {}, &Participant::dealt_in) || setup.starter >= setup.seats_at_start())
        json["players"].complain("has to list those who were dealt in last, and none of them begins");

    constexpr Step exact_in_json = Step{1} << 53;
    if (setup.first_step > exact_in_json) json["first_step"].complain("is too large");
    if (!std::ranges::is_sorted(setup.later_seeds, {}, &LaterSeed::first_move))
        json["restores"].complain("is out of order");
}

}  // namespace pasch::protocol
