#include "support/catch.hpp"
#include "support/position.hpp"

namespace pasch::tests {
namespace {

using namespace rules;
using enum Field;
using enum GiftChoice;
using enum GiftPolicy;
using enum Refusal;
using Stocks = std::vector<int>;

/// Plays a round after which the totals are Ada 5, Ben 30, Cem 10, Dora 5 and Emil 10. Then Ada enters a double.
Position after_adas_double(int seats, GiftPolicy policy, GiftChoice choice) {
    Position position(seats, {.gift_policy = policy, .gift_choice = choice});
    constexpr std::array faces{1, 6, 2, 1, 2};
    for (Seat seat = 0; seat < seats; ++seat) {
        const int face = faces.at(seat);
        position.enter({face, face, face, face, face}, chance);
    }
    position.enter_double();
    return position;
}

Stocks gifts_among(int seats, GiftPolicy policy, GiftChoice choice) {
    const Position position = after_adas_double(seats, policy, choice);
    CHECK(position.begins_turn_of(ben));
    return position.bonus_throws();
}

}  // namespace

TEST_CASE("A single opponent gets both throws, unasked") {
    const GiftPolicy policy = GENERATE(all, one, split);
    CHECK(gifts_among(2, policy, GENERATE(giver, next, trailing)) == Stocks{0, 2});
}

TEST_CASE("Under `all`, every opponent gets two throws") {
    const GiftChoice choice = GENERATE(giver, next, trailing);
    CHECK(gifts_among(3, all, choice) == Stocks{0, 2, 2});
    CHECK(gifts_among(5, all, choice) == Stocks{0, 2, 2, 2, 2});
}

TEST_CASE("Under `none`, a double counts and nobody gets a throw") {
    const int seats = GENERATE(2, 3, 5);
    const GiftChoice choice = GENERATE(giver, next, trailing);
    CHECK(gifts_among(seats, none, choice) == Stocks(seats, 0));
    CHECK(after_adas_double(seats, none, choice).game().total(ada) == 5 + 50);
}

TEST_CASE("Under `one`, the next or the trailing opponent gets both throws") {
    CHECK(gifts_among(3, one, next) == Stocks{0, 2, 0});
    CHECK(gifts_among(5, one, next) == Stocks{0, 2, 0, 0, 0});
    CHECK(gifts_among(3, one, trailing) == Stocks{0, 0, 2});
    CHECK(gifts_among(5, one, trailing) == Stocks{0, 0, 0, 2, 0});
}

TEST_CASE("Under `split`, two opponents get one throw each") {
    CHECK(gifts_among(3, split, GENERATE(giver, next, trailing)) == Stocks{0, 1, 1});
    CHECK(gifts_among(5, split, next) == Stocks{0, 1, 1, 0, 0});
    CHECK(gifts_among(5, split, trailing) == Stocks{0, 0, 1, 1, 0});
}

TEST_CASE("Seat order counts on from the giver, round the table, also among equal totals") {
    Position position(4, {.gift_policy = split, .gift_choice = GENERATE(next, trailing)});
    position.enter(junk, fours);
    position.enter(junk, fours);
    CHECK(position.enter_double().gift == Gift{dora, ada});
}

TEST_CASE("Under `one`, the giver picks one opponent before the next turn starts") {
    Position position = after_adas_double(GENERATE(3, 5), one, giver);
    CHECK(position.refusal(ben, Throw{}) == not_your_turn);
    CHECK(position.refusal(ben, Give{{cem, cem}}) == not_your_turn);
    CHECK(position.refusal(ada, Throw{}) == gift_comes_first);
    CHECK(position.refusal(ada, Score{ones}) == gift_comes_first);
    for (const Gift& wrong : {Gift{}, Gift{cem}, Gift{ben, cem}, Gift{ada, ada}, Gift{cem, cem, cem}, Gift{9, 9}}) {
        CHECK(position.refusal(ada, Give{wrong}) == gift_needs_one_opponent);
    }

    position.play(ada, Give{{cem, cem}});
    CHECK(position.game().player(ben).bonus_throws == 0);
    CHECK(position.game().player(cem).bonus_throws == 2);
    CHECK(position.begins_turn_of(ben));
}

TEST_CASE("Under `split`, the giver picks two different opponents") {
    Position position = after_adas_double(5, split, giver);
    CHECK(position.refusal(ada, Give{{cem, cem}}) == gift_needs_two_opponents);
    CHECK(position.refusal(ada, Give{{ada, cem}}) == gift_needs_two_opponents);

    position.play(ada, Give{{emil, ben}});
    CHECK(position.bonus_throws() == Stocks{0, 1, 0, 0, 1});
}

TEST_CASE("Throwing again gives the double up, even if the pattern is still there") {
    Position position(2);
    position.roll({1, 2, 3, 4, 6});
    position.roll({6, 6, 6, 6, 6}, Held{0, 1, 2, 3});
    CHECK(position.fill(small_straight).entry == Entry{30, false});
    CHECK(position.bonus_throws() == Stocks{0, 0});
}

TEST_CASE("Without doubles there are no gifts") {
    Position position(2, {.scoring = {.double_first_throw = false}});
    CHECK(position.enter_double().entry == Entry{25, false});
    CHECK(position.bonus_throws() == Stocks{0, 0});
}

TEST_CASE("The giver is not asked when the double ends the game") {
    Position position(3, {.scoring = {.fields = {full_house}}, .gift_policy = one});
    position.enter(junk, full_house);
    position.enter(junk, full_house);
    position.enter_double();
    CHECK(position.game().winners() == std::vector{cem});
}

TEST_CASE("Bonus throws keep across columns") {
    Position position(2, {.scoring = {.fields = {full_house}}, .columns = 2});
    position.enter_double();
    position.enter(junk, full_house);
    position.enter(junk, full_house, 1);
    position.use_up_throws();
    position.roll_bonus(junk);
    CHECK(position.bonus_throws() == Stocks{0, 1});
}

TEST_CASE("A takeback reverts the gift, and the dice are still a double") {
    Position position = after_adas_double(3, all, giver);
    position.play(ada, TakeBack{});
    CHECK(position.bonus_throws() == Stocks{0, 0, 0});
    CHECK(position.fill(full_house).entry == Entry{50, true});
    CHECK(position.bonus_throws() == Stocks{0, 2, 2});
}

TEST_CASE("The giver may take a double back before or after picking") {
    Position position = after_adas_double(3, one, giver);
    if (GENERATE(false, true)) position.play(ada, Give{{cem, cem}});
    position.play(ada, TakeBack{});
    CHECK(position.bonus_throws() == Stocks{0, 0, 0});
    CHECK(position.fill(three_of_a_kind).entry == Entry{19, false});
}

TEST_CASE("A player who left gets no gift") {
    const auto [policy, choice, stocks] = GENERATE(table<GiftPolicy, GiftChoice, Stocks>({
        {all, giver, {0, 0, 2, 2}},
        {one, next, {0, 0, 2, 0}},
        {one, trailing, {0, 0, 2, 0}},
        {split, giver, {0, 0, 1, 1}},
    }));
    Position position(4, {.gift_policy = policy, .gift_choice = choice});
    position.play(ben, Leave{});
    position.enter_double();
    CHECK(position.bonus_throws() == stocks);
}

TEST_CASE("An open gift is settled once leavers have left only one way to give it") {
    Position position = after_adas_double(4, one, giver);
    position.play(ben, Leave{});
    CHECK(position.refusal(ada, Give{{ben, ben}}) == gift_needs_one_opponent);

    position.play(dora, Leave{});
    CHECK(position.bonus_throws() == Stocks{0, 0, 2, 0});
    CHECK(position.begins_turn_of(cem));
}

TEST_CASE("An open gift lapses when the giver leaves") {
    Position position = after_adas_double(3, one, giver);
    position.play(ada, Leave{});
    CHECK(position.bonus_throws() == Stocks{0, 0, 0});
    CHECK(position.begins_turn_of(ben));
}

}  // namespace pasch::tests
