#include "coach/solver/solver.hpp"

#include <cmath>
#include <deque>

#include "coach/advice/best_play.hpp"
#include "coach/reference.hpp"
#include "coach/self_play.hpp"
#include "coach/tables/coach_thread.hpp"
#include "protocol/rules/presets.hpp"
#include "support/catch.hpp"

namespace pasch::tests {
namespace {

using namespace coach;
using rules::ColumnOrder;
using rules::Field;
using rules::FieldOrder;
using rules::FieldSet;
using rules::ScoringRules;

bool is_near(double value, double expected, double tolerance = 0.001) {
    UNSCOPED_INFO(value << " should be " << expected);
    return std::abs(value - expected) < tolerance;
}

double value_of_empty_column(const ScoringRules& rules, FieldOrder order = FieldOrder::free) {
    ValueTable table({rules, order});
    Solver(table).solve_up_to(0);
    return table.value({.open = rules.fields, .order = order}, 0);
}

ScoringRules preset_scoring(std::string_view name) {
    return std::ranges::find(rules::presets(), name, &rules::Preset::name)->change.applied_to({}).scoring;
}

/// Every state that a game can reach, but for the full column.
std::vector<ColumnState> all_states(const ScoringRules& rules, FieldOrder order = FieldOrder::free) {
    std::vector<ColumnState> states;
    for (std::uint32_t bits = rules.fields.bits(); bits != 0; bits = (bits - 1) & rules.fields.bits()) {
        const FieldSet open = FieldSet::from_bits(bits);
        const auto sums = possible_sums((rules.fields - open) & rules::upper_fields);
        for (int sum = 0; sum <= highest_upper_sum && follows_order(order, rules.fields, open); ++sum) {
            if (!sums[sum]) continue;
            states.push_back({open, sum, false, order});
            if ((rules.fields - open).contains(Field::five_of_a_kind)) states.push_back({open, sum, true, order});
        }
    }
    return states;
}

void check_kernels_against_reference(const ScoringRules& rules, int most_bonus_throws,
                                     OrderSet orders = {FieldOrder::free}) {
    for (const FieldOrder order : orders) {
        std::deque<ValueTable> tables;
        for (const Kernel& kernel : kernels())
            Solver(tables.emplace_back(normalized({rules, order})), kernel).solve_up_to(most_bonus_throws);

        ReferenceSolver reference(rules, order);
        const std::vector<ColumnState> states = all_states(rules, order);
        for (int stock = 0; stock <= most_bonus_throws; ++stock) {
            for (std::size_t kernel = 0; kernel < tables.size(); ++kernel) {
                const auto agrees = [&](const ColumnState& state) {
                    const double right = reference.value(state.open, state.upper, stock, state.five_scored);
                    return std::abs(tables[kernel].value(state, stock) - right) < 0.002;
                };
                INFO(kernels()[kernel].name << " with " << stock << " bonus throws, " << protocol::name_of(order));
                CHECK(std::ranges::all_of(states, agrees));
            }
        }
    }
}

coach::Position before_turn(const ScoringRules& rules, const ColumnState& column, int bonus_throws) {
    return {.rules = rules, .columns = {column}, .writable = {0}, .bonus_throws = bonus_throws};
}

}  // namespace

TEST_CASE("The original rules have their known values") {
    ValueTable table({});
    Solver(table).solve_up_to(10);
    CHECK(std::cmp_less(3 * table.bytes_when_full(), CoachLimits{}.memory_bytes));
    CHECK(is_near(table.value({FieldSet::all()}, 0), 340.8253));
    CHECK(is_near(table.value({FieldSet::all()}, 1), 348.3474));
    CHECK(is_near(table.value({FieldSet::all()}, 2), 355.2030));
    CHECK(is_near(table.value({FieldSet::all()}, 10), 396.0996));
    CHECK(is_near(table.value({{Field::chance}}, 0), 23.3333));
    CHECK(is_near(table.value({{Field::five_of_a_kind}}, 0), 2.3400));
    CHECK(is_near(table.value({{Field::five_of_a_kind}}, 1), 5.0673));

    coach::Position example = before_turn({}, {{Field::sixes, Field::chance}, 47}, 1);
    example.throws = 2;
    example.dice = {6, 6, 1, 2, 5};
    const Advice advice = advise(example, best_play(table, ColumnOrder::one_by_one));
    CHECK(is_near(advice.expected, 67.7587));
    CHECK(std::get<rules::Throw>(advice.moves.front().move).held == rules::Held{0, 1});
}

TEST_CASE("The rules without doubles, and the classic ones, have their known values") {
    CHECK(is_near(value_of_empty_column({.double_first_throw = false}), 301.6549));
    const FieldSet classic = FieldSet::all() - FieldSet{Field::pair, Field::two_pairs};
    CHECK(is_near(value_of_empty_column({.fields = classic, .double_first_throw = false, .upper_threshold = 63}),
                  245.8708));
}

TEST_CASE("Extras, jokers, Scandinavian scoring and a fixed order have their known values") {
    ScoringRules american = preset_scoring("american");
    CHECK(is_near(value_of_empty_column(american), 254.5877));
    american.joker = rules::Joker::free;
    CHECK(is_near(value_of_empty_column(american), 254.5896));
    american.joker = rules::Joker::none;
    CHECK(is_near(value_of_empty_column(american), 253.9702));

    CHECK(is_near(value_of_empty_column(preset_scoring("german")), 248.3210));

    ScoringRules scandinavian = preset_scoring("scandinavian");
    CHECK(is_near(value_of_empty_column(scandinavian), 248.4400));
    scandinavian.five_counts_as_full_house = scandinavian.four_counts_as_two_pairs = true;
    CHECK(is_near(value_of_empty_column(scandinavian), 248.6749));

    CHECK(is_near(value_of_empty_column({.extra_five_bonus = 50, .joker = rules::Joker::forced}), 345.7334));
    CHECK(is_near(value_of_empty_column({}, FieldOrder::down), 174.4698));
}

TEST_CASE("Only a bonus for another five alike makes a table larger") {
    const auto size_for = [](const ScoringRules& rules) { return ValueTable(rules).level_size() - Layout::padding; };
    CHECK(size_for({.alike_scores = rules::AlikeScores::matching, .joker = rules::Joker::forced}) == size_for({}));
    CHECK(size_for({.extra_five_bonus = 1}) == size_for({}) * 3 / 2);
}

TEST_CASE("Every kernel agrees with the reference in every state, under random house rules") {
    const int seed = GENERATE(range(0, 40));
    CAPTURE(seed);
    Random random(seed);
    check_kernels_against_reference(any_scoring(random, 1 + seed % 5), most_exact_bonus_throws,
                                    OrderSet::from_bits(1 + seed % 7));
}

TEST_CASE("Every kernel agrees with the reference on rows longer than a vector, and on a whole upper section") {
    check_kernels_against_reference({.fields = lower_fields | FieldSet{Field::twos}, .upper_threshold = 6}, 2);
    for (const rules::Joker joker : {rules::Joker::none, rules::Joker::free, rules::Joker::forced}) {
        const FieldSet fields = (lower_fields - FieldSet{Field::pair, Field::chance}) | FieldSet{Field::twos};
        check_kernels_against_reference(
            {.fields = fields, .five_counts_as_full_house = true, .extra_five_bonus = 100, .joker = joker}, 1);
    }
    check_kernels_against_reference({.fields = rules::upper_fields | FieldSet{Field::full_house}}, 0);
}

TEST_CASE("Levels are published as they are solved, and a solver goes on where another has stopped") {
    const ScoringRules rules{.fields = {Field::sixes, Field::chance}, .upper_threshold = 18};
    ValueTable table(rules);
    Solver(table).solve_up_to(0);
    CHECK(table.published_levels() == 1);
    Solver(table).solve_up_to(1);
    CHECK(table.published_levels() == 3);
    Solver(table).solve_up_to(10);
    CHECK(is_near(table.value({rules.fields}, 10), ReferenceSolver(rules).value(rules.fields, 0, 10)));
}

TEST_CASE("Rules that score alike share a table") {
    ScoringRules rules{.fields = {Field::ones, Field::chance}};
    const TableRules plain = normalized(rules);
    rules.points[Field::full_house] = 1;
    rules.double_first_throw = false;
    rules.four_counts_as_two_pairs = rules.five_counts_as_full_house = true;
    rules.upper_threshold = 6;
    CHECK(normalized(rules) == plain);
    rules.upper_threshold = 5;
    CHECK(normalized(rules) != plain);
}

TEST_CASE("Advice before a turn, which plans it throw by throw, agrees with the table") {
    const int seed = GENERATE(range(0, 10));
    CAPTURE(seed);
    Random random(seed);
    const ScoringRules rules = any_scoring(random, 6);
    ValueTable table(normalized(rules));
    Solver(table).solve_up_to(most_exact_bonus_throws);
    const std::vector<ColumnState> states = all_states(rules);
    for (int stock = 0; stock <= most_exact_bonus_throws; ++stock) {
        ColumnState column = random.among(states);
        column.factor = random.between(1, 3);
        const coach::Position position = before_turn(rules, column, stock);
        const Advice advice = advise(position, best_play(table, static_cast<ColumnOrder>(seed % 2)));
        CHECK(is_near(advice.expected / column.factor, table.value(column, stock)));
        CHECK(is_exact(position, table));
    }
}

TEST_CASE("Advice lists each distinct hold and each entry once, the best first") {
    const ScoringRules rules{.fields = {Field::full_house, Field::chance}};
    ValueTable table(rules);
    Solver(table).solve_up_to(1);
    coach::Position position = before_turn(rules, {rules.fields}, 0);
    position.dice = {3, 5, 3, 5, 3};
    const auto moves = [&] { return advise(position, best_play(table, ColumnOrder::one_by_one)).moves; };

    position.throws = 1;
    CHECK(moves().size() == 2 + (4 * 3 - 1));
    CHECK(is_near(moves().front().expected, 50 + 23.3333));
    position.throws = 3;
    CHECK(moves().size() == 2);
    CHECK(is_near(moves().front().expected, 25 + 23.3333));
    position.bonus_throws = 1;
    CHECK(std::get<rules::Throw>(moves().back().move).bonus);
}

TEST_CASE("Past the table, and over several columns, the evaluator is close but not exact") {
    const ScoringRules rules{.fields = {Field::fours, Field::large_straight, Field::five_of_a_kind, Field::chance}};
    ValueTable table(normalized(rules));
    Solver(table).solve_up_to(most_exact_bonus_throws);
    const Evaluator evaluator = best_play(table, ColumnOrder::one_by_one);
    coach::Position position = before_turn(rules, {rules.fields}, 14);
    CHECK(is_near(evaluator(position.columns, 14)[0], ReferenceSolver(rules).value(rules.fields, 0, 14), 1));
    CHECK_FALSE(is_exact(position, table));

    for (const int stock : {11, 21, 31, 40, 1'000'000}) {
        CAPTURE(stock);
        CHECK(is_near(evaluator(position.columns, stock)[1], evaluator(position.columns, stock - 1)[0]));
    }

    position.columns.push_back({rules.fields});
    position.bonus_throws = 0;
    CHECK(is_near(evaluator(position.columns, 4)[0], 2 * table.value({rules.fields}, 2)));
    CHECK_FALSE(is_exact(position, table));
}

TEST_CASE("A whole sheet gains over its single columns, until only one is open") {
    const ScoringRules rules{.fields = {Field::full_house, Field::chance}};
    ValueTable table(rules);
    Solver(table).solve_up_to(0);
    const Evaluator evaluator = best_play(table, ColumnOrder::whole_sheet);
    const ColumnState empty{rules.fields};
    CHECK(evaluator(std::vector{empty, empty}, 0)[0] > 2 * table.value(empty, 0) + 1);
    CHECK(evaluator(std::vector{ColumnState{}, empty}, 0)[0] == table.value(empty, 0));
}

}  // namespace pasch::tests
