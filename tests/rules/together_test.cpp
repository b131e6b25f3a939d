#include "support/catch.hpp"
#include "support/position.hpp"

namespace pasch::tests {
namespace {

using namespace rules;
using enum Field;
using enum Refusal;
using Stocks = std::vector<int>;

HouseRules together(GiftPolicy policy = GiftPolicy::all, GiftChoice choice = GiftChoice::giver) {
    return {.gift_policy = policy, .gift_choice = choice, .turn_order = TurnOrder::together};
}

}  // namespace

TEST_CASE("Together, nobody gets ahead, and gifts arrive when the round closes") {
    Position position(3, together());
    position.enter_double();
    CHECK(position.refusal(ada, Throw{.faces = junk}) == turn_is_finished);
    position.enter(junk, chance);
    CHECK(position.refusal(ada, CloseRound{}) == round_is_open);
    position.enter_double();
    CHECK(position.bonus_throws() == Stocks{0, 0, 0});
    CHECK(position.game().places() == std::vector<std::optional<int>>{1, 1, 1});

    position.play(ada, CloseRound{});
    CHECK(position.bonus_throws() == Stocks{2, 4, 2});
    CHECK(position.game().places() == std::vector<std::optional<int>>{1, 3, 1});
    CHECK(position.game().turns().size() == 3);
    CHECK(position.refusal(cem, TakeBack{}) == nothing_to_take_back);
}

TEST_CASE("Together, an entry can be taken back while others throw, and takes its gift with it") {
    Position position(2, together());
    position.enter_double();
    position.enter(junk, chance);
    position.play(ada, TakeBack{});
    CHECK(position.refusal(ada, CloseRound{}) == round_is_open);
    CHECK(position.fill(chance).entry.points == 19);
    position.play(ada, CloseRound{});
    CHECK(position.bonus_throws() == Stocks{0, 0});
}

TEST_CASE("Together, who trails is judged on the totals at the close") {
    Position position(3, together(GiftPolicy::one, GiftChoice::trailing));
    position.enter_double();
    position.enter(junk, chance);
    position.enter(junk, ones);
    position.play(ada, CloseRound{});
    CHECK(position.bonus_throws() == Stocks{0, 0, 2});
}

TEST_CASE("Together, the last round makes no gifts and asks for no pick") {
    HouseRules rules = together(GiftPolicy::one);
    rules.scoring.fields = {full_house};
    Position position(3, rules);
    for (int player = 0; player < 3; ++player)
        CHECK(!position.enter_double().awaits_gift);
    CHECK(std::get<RoundClosed>(position.play(ada, CloseRound{}).what).handouts.empty());
    CHECK(position.game().winners().size() == 3);
}

TEST_CASE("Together, a throw that was meant for a leaver goes to the next in order") {
    Position position(5, together(GiftPolicy::split));
    REQUIRE(position.enter_double().awaits_gift);
    position.play(dora, Leave{});
    position.play(ada, Give{{dora, emil}});
    for (int player = 0; player < 3; ++player)
        position.enter(junk, chance);
    position.play(ada, CloseRound{});
    CHECK(position.bonus_throws() == Stocks{0, 1, 0, 0, 1});
}

TEST_CASE("Together, the gift of a leaver lapses, and the others' round can close") {
    Position position(3, together());
    position.enter_double();
    position.enter(junk, chance);
    position.play(ada, Leave{});
    position.play(cem, Leave{});
    position.play(ben, CloseRound{});
    CHECK(position.bonus_throws() == Stocks{0, 0, 0});
    CHECK(position.begins_turn_of(ben));
}

}  // namespace pasch::tests
