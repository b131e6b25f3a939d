#include "protocol/rules/scoring.hpp"

#include "support/catch.hpp"
#include "support/position.hpp"

namespace pasch::tests {
namespace {

using namespace rules;
using enum Field;

int count_fitting_throws(const ScoringRules& rules, Field field) {
    int count = 0;
    for (int number = 0; number < 7776; ++number) {
        Dice dice{};
        int digits = number;
        for (int& face : dice) {
            face = digits % 6 + 1;
            digits /= 6;
        }
        if (fits(rules, field, dice)) ++count;
    }
    return count;
}

/// An upper section with this many ones, and three each of the other faces: 60 without the ones.
Column upper_section_with_ones(int count) {
    Column column;
    for (const Field field : upper_fields)
        column.fill(field, field == ones ? count : 3 * face_of(field));
    return column;
}

}  // namespace

TEST_CASE("The worked cases of the rules") {
    struct Case {
        Dice dice;
        int after_throw;
        Field field;
        int points;
        bool gift;
    };
    const std::vector<Case> cases{
        {{2, 2, 3, 5, 6}, 2, pair, 18, false},
        {{3, 3, 3, 5, 5}, 3, two_pairs, 19, false},
        {{4, 4, 4, 4, 1}, 3, two_pairs, 0, false},
        {{3, 3, 3, 5, 5}, 1, full_house, 50, true},
        {{3, 3, 3, 5, 5}, 1, three_of_a_kind, 19, false},
        {{6, 6, 6, 6, 6}, 1, full_house, 0, false},
        {{6, 6, 6, 6, 6}, 1, sixes, 30, false},
        {{6, 6, 6, 6, 6}, 4, five_of_a_kind, 50, false},
        {{2, 3, 4, 5, 6}, 1, small_straight, 60, true},
        {{3, 1, 2, 3, 4}, 2, small_straight, 30, false},
        {{1, 3, 4, 5, 6}, 3, small_straight, 30, false},
        {{1, 2, 3, 5, 6}, 1, small_straight, 0, false},
    };
    for (const Case& worked : cases) {
        CAPTURE(worked.dice, worked.after_throw, worked.field);
        Position position(2, {.starting_bonus_throws = 1});
        for (int throws = 0; throws < worked.after_throw; ++throws) {
            position.play(ada, Throw{.bonus = throws >= 3, .faces = worked.dice});
        }
        position.fill(worked.field);

        CHECK(position.game().total(ada) == worked.points);
        CHECK(position.game().player(ben).bonus_throws == (worked.gift ? 3 : 1));
    }
}

TEST_CASE("How many of the 7,776 throws fit each field") {
    CHECK(count_fitting_throws({}, pair) == 7056);
    CHECK(count_fitting_throws({}, two_pairs) == 2100);
    CHECK(count_fitting_throws({}, three_of_a_kind) == 1656);
    CHECK(count_fitting_throws({}, four_of_a_kind) == 156);
    CHECK(count_fitting_throws({}, full_house) == 300);
    CHECK(count_fitting_throws({}, small_straight) == 1200);
    CHECK(count_fitting_throws({}, large_straight) == 240);
    CHECK(count_fitting_throws({}, five_of_a_kind) == 6);
    CHECK(count_fitting_throws({}, chance) == 7776);

    CHECK(count_fitting_throws({.four_counts_as_two_pairs = true}, two_pairs) == 2100 + 156);
    CHECK(count_fitting_throws({.five_counts_as_full_house = true}, full_house) == 300 + 6);
}

TEST_CASE("An upper field counts its own face, and the sum fields count all five dice") {
    CHECK(entry_for({}, ones, {1, 1, 2, 1, 6}, 1) == Entry{3});
    CHECK(entry_for({}, fours, {4, 1, 4, 2, 6}, 3) == Entry{8});
    CHECK(entry_for({}, fives, {1, 1, 2, 1, 6}, 1) == Entry{0});
    CHECK(entry_for({}, four_of_a_kind, {2, 2, 6, 2, 2}, 1) == Entry{14});
    CHECK(entry_for({}, chance, junk, 1) == Entry{17});
}

TEST_CASE("A red field doubles on the first throw and on no other") {
    const auto [field, dice, points] = GENERATE(table<Field, Dice, int>({
        {full_house, {2, 6, 2, 6, 2}, 25},
        {small_straight, {4, 2, 3, 3, 5}, 30},
        {large_straight, {5, 4, 3, 2, 1}, 40},
        {five_of_a_kind, {1, 1, 1, 1, 1}, 50},
    }));
    CHECK(entry_for({}, field, dice, 1) == Entry{2 * points, true});
    CHECK(entry_for({}, field, dice, 2) == Entry{points, false});
    CHECK(entry_for({.double_first_throw = false}, field, dice, 1) == Entry{points, false});

    ScoringRules generous;
    generous.points[field] = 200;
    CHECK(entry_for(generous, field, dice, 1) == Entry{400, true});
}

TEST_CASE("An upper section of 64 earns no bonus, and one of 65 earns 35") {
    CHECK(upper_section_with_ones(4).total({}) == 64);
    CHECK(upper_section_with_ones(5).total({}) == 65 + 35);
}

TEST_CASE("The table may set the upper threshold and bonus") {
    const ScoringRules classic{.upper_threshold = 63, .upper_bonus = 50};
    CHECK(upper_section_with_ones(2).total(classic) == 62);
    CHECK(upper_section_with_ones(3).total(classic) == 63 + 50);
}

TEST_CASE("Neither lower fields nor other columns count towards the upper bonus") {
    Column column = upper_section_with_ones(4);
    column.fill(chance, 30);
    CHECK(column.total({}) == 64 + 30);
    CHECK(total({}, {upper_section_with_ones(4), upper_section_with_ones(4)}) == 128);
    CHECK(total({}, {upper_section_with_ones(5), upper_section_with_ones(5)}) == 200);
}

}  // namespace pasch::tests
