#include "simulation/game_checks.hpp"

#include "protocol/records/record_json.hpp"
#include "protocol/records/verify.hpp"
#include "protocol/rules/decide.hpp"
#include "protocol/rules/gifts.hpp"
#include "protocol/rules/overloaded.hpp"
#include "support/expect.hpp"

namespace pasch::tests {
namespace {

using namespace rules;

Move plainest_move(const Game& game, const Turn& turn) {
    if (turn.awaits == Awaits::round) return CloseRound{};
    if (turn.awaits == Awaits::gift)
        return Give{gift_to_first(game.rules().gift_policy, game.recipients_for(turn.seat))};
    if (turn.throws == 0) return Throw{.faces = {1, 2, 3, 5, 6}};
    const Sheet& sheet = game.player(turn.seat).sheet;
    const ColumnSet columns = writable_columns(game.rules(), sheet);
    expect(!columns.empty(), "the mover has an open field");
    const int column = *columns.begin();
    const Vacancies vacancies = vacancies_in(game.rules(), sheet, column);
    return Score{*offers_for(game.rules().scoring, vacancies, turn.dice, turn.throws).fields.begin(), column};
}

Claim claim_of(const Entry& entry, int bonus_throws) {
    return {entry.points, entry.is_double, entry.extra > 0, bonus_throws};
}

Move move_behind(const protocol::LoggedMove& logged, const protocol::Seed& seed) {
    const Overloaded to_move{
        [&](const Thrown& thrown) -> Move {
            expect(!thrown.bonus || logged.by != protocol::Actor::clock, "the clock spends no bonus throw");
            return Throw{thrown.held, thrown.bonus, protocol::faces_for(seed, logged.step, logged.nonce)};
        },
        [](const Scored& scored) -> Move {
            const Score cell{scored.field, scored.column};
            return scored.written ? Move(Write{cell, claim_of(scored.entry, *scored.written)}) : cell;
        },
        [](const Corrected& made) -> Move {
            return Correct{{{made.field, made.column}, claim_of(made.entry, made.bonus_throws)},
                           made.earlier_field,
                           made.gift,
                           made.was_spent};
        },
        [](const Gifted& gifted) -> Move { return Give{gifted.gift}; },
        [](const TakenBack&) -> Move { return TakeBack{}; },
        [](const Left&) -> Move { return Leave{}; },
        [](const DealtIn& dealt_in) -> Move { return dealt_in; },
        [](const Ended&) -> Move { return End{}; },
        [](const RoundClosed&) -> Move { return CloseRound{}; },
    };
    return std::visit(to_move, logged.event.what);
}

}  // namespace

void check_game_can_end(Game game) {
    while (!game.is_over()) {
        const Turn& turn = game.first_to_move() != nullptr ? *game.first_to_move() : game.turns().front();
        const auto event = decide(game, turn.seat, plainest_move(game, turn));
        expect(event.has_value(), "the game can still end");
        game.apply(*event);
    }
}

Game check_finished_game(const protocol::GameLog& log) {
    Game game = log.setup.new_game();
    for (std::int64_t index = 0; const protocol::LoggedMove& logged : log.moves) {
        const auto event = decide(game, logged.event.seat, move_behind(logged, log.setup.seed_for(index++)));
        expect(event == logged.event && follows(logged, game), "each stored move follows from the rules and the seed");
        game.apply(logged.event);
    }
    expect(game.is_over(), "a game that is stored as finished is over");

    const protocol::Verification verification = protocol::verify_record(protocol::encode_record({log}));
    expect(verification.outcome == protocol::Verification::Outcome::holds, "its record verifies");
    return game;
}

}  // namespace pasch::tests
