// What follows from the rows of fields, house rules and presets. No test here has a list of its own.

#include <algorithm>

#include "coach/tables/table_files.hpp"
#include "protocol/rules/decide.hpp"
#include "protocol/wire/json_reader.hpp"
#include "protocol/wire/json_writer.hpp"
#include "protocol/wire/rules_json.hpp"
#include "support/catch.hpp"
#include "support/invariants.hpp"
#include "support/random.hpp"

namespace pasch::tests {
namespace {

using namespace rules;

/// `base` with another value for that rule, and for no other.
HouseRules with_other(const auto& rule, const HouseRules& base, Random& random) {
    HouseRules changed = base;
    while (changed == base)
        draw_value(rule.in(changed), rule, random.in_range());
    return changed;
}

std::vector<Entry> all_entries(const ScoringRules& rules) {
    std::vector<Entry> entries;
    for (int digits = 0; digits < 7776; ++digits) {
        const Dice dice{digits % 6 + 1, digits / 6 % 6 + 1, digits / 36 % 6 + 1, digits / 216 % 6 + 1,
                        digits / 1296 + 1};
        if (!std::ranges::is_sorted(dice)) continue;
        for (const Field field : rules.fields)
            entries.push_back(entry_for(rules, field, dice, 1));
    }
    return entries;
}

}  // namespace

TEST_CASE("Every scoring rule changes the solver's key, and no other rule does") {
    Random random(1);
    HouseRules base{.scoring = {.fields = FieldSet::all()}};
    base.scoring.extra_five_bonus = 50;
    const auto key_for = [](const HouseRules& rules) { return coach::key_of(coach::normalized(rules.scoring)); };
    for_each_rule([&](const auto& rule) {
        CAPTURE(rule.key);
        for (int attempt = 0; attempt < 20; ++attempt)
            CHECK((key_for(with_other(rule, base, random)) != key_for(base)) == rule.affects_scoring);
    });
}

TEST_CASE("A rule changes no entry without the fields that its row says it needs") {
    Random random(2);
    for_each_rule([&](const auto& rule) {
        if (rule.needs.empty()) return;
        CAPTURE(rule.key);
        const HouseRules base{.scoring = {.fields = FieldSet::all() - rule.needs}};
        CHECK(all_entries(with_other(rule, base, random).scoring) == all_entries(base.scoring));
    });
}

TEST_CASE("Any house rules come back from their JSON") {
    Random random(3);
    for (int attempt = 0; attempt < 200; ++attempt) {
        const HouseRules drawn = draw_rules(random.in_range());
        CHECK(protocol::decode<HouseRules>(protocol::encode(drawn)) == drawn);
    }
}

TEST_CASE("Each field's example fits it, and the first preset is the default") {
    for (const FieldRow& row : field_rows) {
        Dice dice{1, 1, 1, 1, 1};
        std::ranges::transform(row.example, dice.begin(), [](char face) { return face - '0'; });
        CHECK(fits({}, row.field, dice));
    }
    CHECK(presets().front().change.applied_to({}) == HouseRules{});
}

TEST_CASE("The check of the invariants finds a game that an illegal event has changed") {
    Game game({.columns = 2}, 2, 0);
    game.apply({0, Thrown{{1, 2, 3, 4, 6}}});
    CHECK_FALSE(broken_invariant(game));
    game.apply({0, Scored{Field::chance, 1}});
    CHECK(broken_invariant(game) == "a column is begun only after the one before it is full");
}

}  // namespace pasch::tests
