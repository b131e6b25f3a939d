#include "protocol/rules/decide.hpp"
#include "protocol/rules/gifts.hpp"
#include "support/catch.hpp"
#include "support/invariants.hpp"

namespace pasch::tests {
namespace {

using namespace rules;

constexpr Dice a_full_house{2, 2, 5, 5, 5};

class LateGame {
public:
    LateGame(TurnOrder order, int rounds_played) : game({.turn_order = order}, 2, 0) {
        for (int round = 0; round < rounds_played; ++round)
            play_round();
    }

    void must(Seat seat, const Move& move) {
        const auto event = decide(game, seat, move);
        REQUIRE(event);
        REQUIRE(game.can_apply(*event));
        CHECK(steps_.insert(game.step_of(*event)).second);
        game.apply(*event);
        REQUIRE_FALSE(broken_invariant(game));
    }

    void enter(Seat seat, Dice dice = {1, 2, 2, 4, 6}, std::optional<Field> field = {}) {
        must(seat, Throw{.faces = dice});
        must(seat, Score{field.value_or(*game.player(seat).sheet[0].open(game.rules().scoring).begin())});
    }

    void close_round() {
        if (game.is_together()) must(game.turns().front().seat, CloseRound{});
    }

    void play_round() {
        enter(0);
        enter(1);
        close_round();
    }

    Game game;

private:
    std::set<Step> steps_;
};

TEST_CASE("A latecomer is dealt in during the first five of fifteen rounds, and never to a game alone") {
    const TurnOrder order = GENERATE(TurnOrder::in_turn, TurnOrder::together);
    CHECK(decide(LateGame(order, 4).game, 2, DealtIn{}));
    CHECK(decide(LateGame(order, 5).game, 2, DealtIn{}).error() == Refusal::too_late_to_join);
    CHECK_FALSE(decide(Game({}, 1, 0), 1, DealtIn{}));
    CHECK(decide(LateGame(order, 1).game, 2, Throw{}).error() == Refusal::not_playing);
}

TEST_CASE("Missed turns are played beside the others', and give and get no gifts") {
    const TurnOrder order = GENERATE(TurnOrder::in_turn, TurnOrder::together);
    LateGame late(order, 2);
    const Step movers_step = late.game.step_for(0);
    late.must(2, DealtIn{});
    late.enter(2, a_full_house, Field::full_house);
    CHECK(late.game.total(2) == 50);
    CHECK(late.game.step_for(0) == movers_step);
    CHECK_FALSE(decide(late.game, 2, TakeBack{}));

    late.enter(0, a_full_house, Field::full_house);
    late.enter(1);
    late.close_round();
    CHECK(late.game.player(0).bonus_throws == 0);
    CHECK(late.game.player(1).bonus_throws == 2);
    CHECK(late.game.player(2).bonus_throws == 0);

    while (late.game.has_late_turn(2))
        late.enter(2);
    CHECK(late.game.player(2).sheet[0].filled().size() == (order == TurnOrder::together ? 4 : 3));
    late.enter(0);
    late.enter(1, a_full_house, Field::full_house);
    late.close_round();
    CHECK(late.game.player(2).bonus_throws == 2);
    CHECK(late.game.turn_of(2) != nullptr);
}

TEST_CASE("The game ends only when the latecomers' sheets are full too, and their dice stay") {
    const TurnOrder order = GENERATE(TurnOrder::in_turn, TurnOrder::together);
    LateGame late(order, 1);
    late.must(2, DealtIn{});
    late.must(3, DealtIn{});
    late.must(2, Throw{.faces = a_full_house});
    for (int round = 1; round < 15; ++round)
        late.play_round();
    REQUIRE(late.game.turns().front().seat == 2);
    CHECK(late.game.turns().front().dice == a_full_house);
    CHECK_FALSE(decide(late.game, 1, TakeBack{}));

    late.must(2, Score{Field::full_house});
    late.close_round();
    CHECK(late.game.player(0).bonus_throws == 0);
    int entries = 1;
    for (; !late.game.is_over(); ++entries) {
        late.enter(late.game.turns().front().seat);
        late.close_round();
    }
    CHECK(entries == 30);
    CHECK_FALSE(late.game.ended_early());
}

}  // namespace
}  // namespace pasch::tests
