#include "coach/position.hpp"

namespace pasch::coach {

Position position_of(const rules::Game& game, rules::Seat seat) {
    const rules::Player& player = game.player(seat);
    Position position{
        .rules = game.rules().scoring,
        .writable = rules::writable_columns(game.rules(), player.sheet),
        .bonus_throws = player.bonus_throws,
    };
    for (const rules::Column& column : player.sheet) {
        position.columns.push_back({column.open(position.rules), column.upper()});
    }
    if (const rules::Turn* const turn = game.turn_of(seat); turn != nullptr && turn->awaits == rules::Awaits::move) {
        position.throws = turn->throws;
        position.dice = turn->dice;
    }
    return position;
}

}  // namespace pasch::coach
