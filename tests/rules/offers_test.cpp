#include "protocol/rules/offers.hpp"

#include <map>

#include "support/catch.hpp"
#include "support/position.hpp"

namespace pasch::tests {
namespace {

using namespace rules;
using enum Field;
using enum Refusal;
using Cells = std::map<Field, int>;

constexpr Dice five_fours{4, 4, 4, 4, 4};

Cells cells_for(Joker joker, FieldSet open, FieldOrder order = FieldOrder::free) {
    const Offers offers = offers_for({.joker = joker}, {.open = open, .order = order}, five_fours, 1);
    Cells cells;
    for (const Field field : offers.fields)
        cells[field] = offers[field].points;
    return cells;
}

}  // namespace

TEST_CASE("Matching dice, a full house of all dice, and low and high straights") {
    const ScoringRules rules{.four_counts_as_two_pairs = true,
                             .alike_scores = AlikeScores::matching,
                             .full_house_scores = FullHouseScores::all_dice,
                             .straights = Straights::low_high};
    const auto points = [&](Field field, const Dice& dice) { return entry_for(rules, field, dice, 2).points; };
    CHECK(points(pair, {2, 2, 2, 5, 5}) == 10);
    CHECK(points(two_pairs, {2, 2, 2, 5, 5}) == 14);
    CHECK(points(two_pairs, {3, 3, 3, 3, 6}) == 12);
    CHECK(points(three_of_a_kind, {3, 3, 3, 3, 6}) == 9);
    CHECK(points(four_of_a_kind, five_fours) == 16);
    CHECK(points(full_house, {2, 2, 2, 5, 5}) == 16);
    CHECK(entry_for(rules, full_house, {2, 2, 2, 5, 5}, 1) == Entry{32, true});
    CHECK(points(small_straight, {1, 2, 3, 4, 5}) == 30);
    CHECK(points(small_straight, {2, 3, 4, 5, 6}) == 0);
    CHECK(points(small_straight, {1, 2, 3, 4, 4}) == 0);
    CHECK(points(large_straight, {1, 2, 3, 4, 5}) == 0);
    CHECK(points(large_straight, {2, 3, 4, 5, 6}) == 40);
}

TEST_CASE("A free joker goes anywhere, and fits the lower fields once its upper field is filled") {
    CHECK(cells_for(Joker::free, {ones, fours, large_straight}) == Cells{{ones, 0}, {fours, 20}, {large_straight, 0}});
    CHECK(cells_for(Joker::free, {ones, large_straight}) == Cells{{ones, 0}, {large_straight, 40}});
    CHECK(cells_for(Joker::free, {large_straight, five_of_a_kind}) ==
          Cells{{large_straight, 0}, {five_of_a_kind, 100}});
    CHECK(cells_for(Joker::none, {large_straight}) == Cells{{large_straight, 0}});
}

TEST_CASE("A forced joker takes its upper field, else a lower field, else an upper field for 0") {
    CHECK(cells_for(Joker::forced, {ones, fours, large_straight}) == Cells{{fours, 20}});
    CHECK(cells_for(Joker::forced, {ones, full_house, chance}) == Cells{{full_house, 25}, {chance, 20}});
    CHECK(cells_for(Joker::forced, {ones, twos}) == Cells{{ones, 0}, {twos, 0}});
    CHECK(cells_for(Joker::forced, {fours, large_straight}, FieldOrder::up) == Cells{{large_straight, 40}});
}

TEST_CASE("Another five alike earns its extra only where Five of a kind holds points, and a takeback undoes it") {
    Position position(
        2, {.scoring = {.extra_five_bonus = 100, .joker = Joker::forced}, .columns = 2, .column_factors = {3}});
    position.enter(five_fours, five_of_a_kind);
    position.enter(junk, five_of_a_kind);

    position.roll(five_fours);
    CHECK(position.refusal(ada, Score{chance}) == joker_is_forced);
    CHECK(position.fill(fours).entry == Entry{20, false, 100});
    CHECK(position.game().player(ada).sheet[0].upper() == 20);
    CHECK(position.game().total(ada) == 3 * (100 + 20 + 100));
    position.play(ada, TakeBack{});
    CHECK(position.game().total(ada) == 3 * 100);

    position.fill(fours);
    CHECK(position.enter(five_fours, fours).entry == Entry{20, false, 0});
}

TEST_CASE("Columns are filled from the top, from the bottom, or freely") {
    Position position(
        2,
        {.columns = 3, .column_order = ColumnOrder::whole_sheet, .field_orders = {FieldOrder::down, FieldOrder::up}});
    position.roll(junk);
    CHECK(position.refusal(ada, Score{twos, 0}) == field_out_of_order);
    CHECK(position.refusal(ada, Score{ones, 1}) == field_out_of_order);
    for (const Score& score : {Score{ones, 0}, Score{chance, 1}, Score{pair, 2}})
        CHECK(position.refusal(ada, score) == std::nullopt);
}

}  // namespace pasch::tests
