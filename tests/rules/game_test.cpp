#include "support/catch.hpp"
#include "support/position.hpp"

namespace pasch::tests {

using namespace rules;
using enum Field;
using enum Refusal;
using Seats = std::vector<Seat>;

TEST_CASE("Held dice keep their faces and positions, and may be thrown again later") {
    Position position(2);
    position.roll({1, 2, 3, 4, 5});
    position.roll({6, 6, 6, 6, 6}, Held{0, 3});
    CHECK(position.turn().dice == Dice{1, 6, 6, 4, 6});
    position.roll({2, 2, 2, 2, 2}, Held{1, 2, 4});
    CHECK(position.turn().dice == Dice{2, 6, 6, 2, 6});
}

TEST_CASE("A turn begins with the mover throwing all five dice") {
    const Position position(2);
    CHECK(position.refusal(ben, Throw{}) == not_your_turn);
    CHECK(position.refusal(ben, Score{chance}) == not_your_turn);
    CHECK(position.refusal(ada, Throw{.held = {0}}) == hold_before_first_throw);
    CHECK(position.refusal(ada, Score{chance}) == throw_comes_first);
    CHECK(position.refusal(ada, Give{{ben, ben}}) == no_gift_due);
}

TEST_CASE("All five dice may be set aside, but not for a throw") {
    Position position(2);
    position.roll(junk);
    CHECK(check_hold(position.game(), ada, Held::all()).has_value());
    CHECK(position.refusal(ada, Throw{.held = Held::all()}) == all_dice_held);
}

TEST_CASE("Bonus throws come after the third throw, only on purpose, and while any are left") {
    Position position(2, {.starting_bonus_throws = 2});
    position.roll(junk);
    position.roll(junk);
    CHECK(position.refusal(ada, Throw{.bonus = true}) == bonus_too_early);

    position.roll(junk);
    CHECK(position.refusal(ada, Throw{}) == no_regular_throw_left);

    position.roll_bonus(junk);
    position.roll_bonus(junk);
    CHECK(position.bonus_throws() == std::vector{0, 2});
    CHECK(position.refusal(ada, Throw{.bonus = true}) == no_bonus_throw_left);
}

TEST_CASE("Only an open field of this game's sheet can be filled") {
    Position position(2, {.scoring = {.fields = {ones, sixes}}});
    position.enter({2, 2, 2, 2, 2}, ones);
    position.enter(junk, ones);
    position.roll(junk);
    CHECK(position.refusal(ada, Score{ones}) == field_filled);
    CHECK(position.refusal(ada, Score{chance}) == field_not_in_game);
    CHECK(position.refusal(ada, Score{sixes, 1}) == no_such_column);
    CHECK(position.refusal(ada, Score{sixes, -1}) == no_such_column);
}

TEST_CASE("One by one, a column has to be full before the next is started") {
    Position position(2, {.scoring = {.fields = {ones, chance}}, .columns = 3});
    position.enter(junk, ones);
    position.enter(junk, ones);
    position.roll(junk);
    CHECK(position.refusal(ada, Score{ones, 1}) == column_out_of_order);

    position.fill(chance);
    position.enter(junk, chance);
    position.roll(junk);
    CHECK(position.refusal(ada, Score{ones, 2}) == column_out_of_order);
    CHECK(position.fill(ones, 1).entry.points == 1);
}

TEST_CASE("On the whole sheet, any open field of any column can be filled") {
    const HouseRules rules{
        .scoring = {.fields = {ones, chance}}, .columns = 2, .column_order = ColumnOrder::whole_sheet};
    Position position(2, rules);
    const Sheet& sheet = position.game().player(ada).sheet;

    position.enter(junk, chance, 1);
    position.enter(junk, chance, 0);

    position.enter(junk, chance, 0);
    CHECK(writable_columns(rules, sheet) == ColumnSet{0, 1});
    CHECK(position.game().total(ada) == 34);
}

TEST_CASE("The last entry ends the game for good, and the highest total wins") {
    Position position(3, {.scoring = {.fields = {chance}}});
    position.enter({1, 1, 1, 1, 2}, chance);
    position.enter({6, 6, 6, 6, 5}, chance);
    CHECK(position.game().winners().empty());

    position.enter(junk, chance);
    CHECK(position.game().winners() == Seats{ben});
    CHECK_FALSE(position.game().ended_early());
    CHECK(position.refusal(ada, Throw{}) == game_over);
    CHECK(position.refusal(cem, TakeBack{}) == game_over);
}

TEST_CASE("Equal totals share the win, even at 0") {
    Position position(3, {.scoring = {.fields = {fours}}});
    const Dice best = GENERATE(Dice{4, 4, 1, 2, 3}, junk);
    position.enter(best, fours);
    position.enter(junk, fours);
    position.enter(best, fours);
    CHECK(position.game().winners() == (best == junk ? Seats{ada, ben, cem} : Seats{ada, cem}));
}

TEST_CASE("A game that is ended early is won by whoever leads") {
    Position position(2);
    position.enter(junk, chance);
    position.play(ada, End{});
    CHECK(position.game().ended_early());
    CHECK(position.game().winners() == Seats{ada});
}

TEST_CASE("A takeback reopens the field, with the same dice and no new throws") {
    Position position(2);
    position.use_up_throws();
    position.fill(chance);
    CHECK(position.refusal(ben, TakeBack{}) == nothing_to_take_back);

    position.play(ada, TakeBack{});
    CHECK(position.game().total(ada) == 0);
    CHECK(position.turn().dice == junk);
    CHECK(position.refusal(ada, Throw{}) == no_regular_throw_left);
    CHECK(position.refusal(ada, TakeBack{}) == nothing_to_take_back);
    CHECK(position.fill(chance).entry.points == 17);
}

TEST_CASE("The next throw makes an entry final") {
    Position position(2);
    position.enter(junk, chance);
    position.roll(junk);
    CHECK(position.refusal(ada, TakeBack{}) == nothing_to_take_back);
}

TEST_CASE("A turn has three takebacks") {
    Position position(2);
    position.enter(junk, chance);
    for (int takeback = 0; takeback < 3; ++takeback) {
        position.play(ada, TakeBack{});
        position.fill(chance);
    }
    CHECK(position.refusal(ada, TakeBack{}) == too_many_takebacks);

    position.enter(junk, chance);
    position.enter(junk, ones);
    CHECK_FALSE(position.refusal(ada, TakeBack{}));
}

TEST_CASE("The others play on without a player who left, and the result ignores that seat") {
    Position position(3, {.scoring = {.fields = {ones, chance}}});
    position.enter({6, 6, 6, 6, 6}, chance);
    position.play(ada, Leave{});
    CHECK(position.refusal(ada, TakeBack{}) == not_playing);
    CHECK(position.refusal(ada, Leave{}) == not_playing);

    position.enter(junk, chance);
    position.enter({1, 1, 1, 1, 1}, chance);
    CHECK(position.turn().seat == ben);

    position.enter(junk, ones);
    position.enter(junk, ones);
    CHECK(position.game().winners() == Seats{ben});
}

TEST_CASE("When the mover leaves, the next player starts a fresh turn") {
    Position position(3);
    position.roll(junk);
    position.play(ada, Leave{});
    CHECK(position.begins_turn_of(ben));
}

TEST_CASE("An entry can still be taken back after the next player has left") {
    Position position(3);
    position.enter(junk, chance);
    position.play(ben, Leave{});
    position.play(ada, TakeBack{});
    position.fill(ones);
    CHECK(position.turn().seat == cem);
}

TEST_CASE("The game is over when the only player with open fields leaves") {
    Position position(2, {.scoring = {.fields = {chance}}});
    position.enter(junk, chance);
    position.play(ben, Leave{});
    CHECK(position.game().winners() == Seats{ada});
    CHECK_FALSE(position.game().ended_early());
}

TEST_CASE("The last player may play on alone, and nobody wins once everyone has left") {
    Position position(2);
    position.play(ben, Leave{});
    position.enter(junk, chance);
    CHECK(position.begins_turn_of(ada));

    position.play(ada, Leave{});
    CHECK(position.game().ended_early());
    CHECK(position.game().winners().empty());
}

TEST_CASE("A stored event that does not fit the game cannot be applied") {
    Position position(2);
    position.roll(junk);
    const Game& game = position.game();
    CHECK(game.can_apply({ada, Scored{chance, 0, {17}}}));

    CHECK_FALSE(game.can_apply({ben, Scored{chance, 0, {17}}}));
    CHECK_FALSE(game.can_apply({ada, Scored{chance, 1, {17}}}));
    CHECK_FALSE(game.can_apply({ada, Scored{chance, 0, {-1}}}));
    CHECK_FALSE(game.can_apply({ada, Scored{chance, 0, {17}, {cem}}}));
    CHECK_FALSE(game.can_apply({ada, Thrown{{1, 2, 3, 4, 7}}}));
    CHECK_FALSE(game.can_apply({ada, Gifted{{ben, ben}}}));
    CHECK_FALSE(game.can_apply({ada, TakenBack{}}));
    CHECK_FALSE(game.can_apply({ben, Left{{ada, ada}}}));
    CHECK_FALSE(game.can_apply({cem, Left{}}));
}

}  // namespace pasch::tests
