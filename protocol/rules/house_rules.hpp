#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string_view>
#include <tuple>
#include <type_traits>

#include <boost/describe/enum.hpp>

#include "protocol/rules/field.hpp"
#include "protocol/rules/per_column.hpp"

// Every house rule, described once: a member with its default, and a row. The codec, the solver's key, the schema, and
// through that the page, and the terminal's listing all follow the rows. docs/extending.md says how to add one.

namespace pasch::rules {

BOOST_DEFINE_FIXED_ENUM_CLASS(TurnOrder, std::uint8_t, in_turn, together)
BOOST_DEFINE_FIXED_ENUM_CLASS(Pace, std::uint8_t, live, slow)
BOOST_DEFINE_FIXED_ENUM_CLASS(ColumnOrder, std::uint8_t, one_by_one, whole_sheet)
BOOST_DEFINE_FIXED_ENUM_CLASS(GiftPolicy, std::uint8_t, all, one, split, none)
BOOST_DEFINE_FIXED_ENUM_CLASS(GiftChoice, std::uint8_t, giver, next, trailing)
BOOST_DEFINE_FIXED_ENUM_CLASS(AlikeScores, std::uint8_t, all_dice, matching)
BOOST_DEFINE_FIXED_ENUM_CLASS(FullHouseScores, std::uint8_t, fixed, all_dice)
BOOST_DEFINE_FIXED_ENUM_CLASS(Straights, std::uint8_t, runs, low_high)
BOOST_DEFINE_FIXED_ENUM_CLASS(Joker, std::uint8_t, none, free, forced)
BOOST_DEFINE_FIXED_ENUM_CLASS(ExtraFivePaid, std::uint8_t, anywhere, upper)
BOOST_DEFINE_FIXED_ENUM_CLASS(FieldOrder, std::uint8_t, free, down, up)

/// Listed, so that a new field does not join the original game.
inline constexpr FieldSet original_fields =
    upper_fields | FieldSet{Field::pair,           Field::two_pairs,      Field::three_of_a_kind,
                            Field::four_of_a_kind, Field::full_house,     Field::small_straight,
                            Field::large_straight, Field::five_of_a_kind, Field::chance};

/// The points of the red fields, before doubling.
class RedPoints {
public:
    constexpr RedPoints() {
        for (const FieldRow& row : field_rows)
            (*this)[row.field] = row.fixed_points;
    }

    constexpr int operator[](Field red_field) const { return points_.at(index_of(red_field)); }
    constexpr int& operator[](Field red_field) { return points_.at(index_of(red_field)); }
    auto operator<=>(const RedPoints&) const = default;

private:
    std::array<int, field_count> points_{};
};

/// The house rules that decide what one column scores, and no others.
struct ScoringRules {
    FieldSet fields = original_fields;
    bool double_first_throw = true;
    int upper_threshold = 65;
    int upper_bonus = 35;
    RedPoints points{};
    bool four_counts_as_two_pairs = false;
    bool five_counts_as_full_house = false;
    AlikeScores alike_scores = AlikeScores::all_dice;
    FullHouseScores full_house_scores = FullHouseScores::fixed;
    Straights straights = Straights::runs;
    int extra_five_bonus = 0;
    ExtraFivePaid extra_five_paid = ExtraFivePaid::anywhere;  ///< `upper`: only in the dice's own upper field.
    Joker joker = Joker::none;

    auto operator<=>(const ScoringRules&) const = default;
};

/// Everything that a table may change. The defaults are the original game, and a stored game that does not name a
/// rule was played by its default.
struct HouseRules {
    ScoringRules scoring{};
    int columns = 1;
    ColumnOrder column_order = ColumnOrder::one_by_one;
    GiftPolicy gift_policy = GiftPolicy::all;
    GiftChoice gift_choice = GiftChoice::giver;
    int starting_bonus_throws = 0;
    int turn_seconds = 0;  ///< 0 for no clock.
    bool hints = false;
    bool friendly = false;  ///< Such a game does not count for the rating.
    TurnOrder turn_order = TurnOrder::in_turn;
    PerColumn<int, 1> column_factors{};
    PerColumn<FieldOrder, FieldOrder::free> field_orders{};
    Pace pace = Pace::live;

    bool operator==(const HouseRules&) const = default;
};

/// What the host gives one seat, so that it can keep up with the others.
struct Handicap {
    int bonus_throws = 0;
    int points = 0;
    bool hints = false;

    bool is_given() const { return *this != Handicap{}; }
    bool operator==(const Handicap&) const = default;
};

/// Both ends are included.
struct Range {
    int min;
    int max;

    constexpr bool contains(std::int64_t value) const { return min <= value && value <= max; }
};

/// What a row says besides its key and its member.
struct RuleDetails {
    Range range{0, 0};     ///< Of a number, or of each of several.
    bool or_zero = false;  ///< 0 is allowed too, and switches the rule off.
    FieldSet needs{};      ///< If any are listed, the rule has no effect unless one of them is in play.
};

template <typename Owner, typename ValueType>
struct Rule : RuleDetails {
    using Value = ValueType;
    static constexpr bool affects_scoring = std::is_same_v<Owner, ScoringRules>;

    constexpr Rule(std::string_view rule_key, Value Owner::* rule_member, RuleDetails details = {})
        : RuleDetails(details), key(rule_key), member(rule_member) {}

    /// Its value within a set of house rules.
    constexpr auto& in(auto& rules) const {
        if constexpr (affects_scoring) {
            return rules.scoring.*member;
        } else {
            return rules.*member;
        }
    }

    std::string_view key;
    Value Owner::* member;
};

namespace allowed {
inline constexpr Range columns{1, most_columns};
inline constexpr Range points{1, 200};
inline constexpr Range entry_points{0, 2 * points.max};
inline constexpr Range handicap_throws{0, 100};
inline constexpr Range handicap_points{0, 2000};
}  // namespace allowed

inline constexpr std::tuple rule_rows{
    Rule("columns", &HouseRules::columns, {.range = allowed::columns}),
    Rule("column_order", &HouseRules::column_order),
    Rule("column_factors", &HouseRules::column_factors, {.range = {1, 10}}),
    Rule("field_orders", &HouseRules::field_orders),
    Rule("turn_order", &HouseRules::turn_order),
    Rule("gift_policy", &HouseRules::gift_policy, {.needs = red_fields}),
    Rule("gift_choice", &HouseRules::gift_choice, {.needs = red_fields}),
    Rule("fields", &ScoringRules::fields),
    Rule("double_first_throw", &ScoringRules::double_first_throw, {.needs = red_fields}),
    Rule("upper_threshold", &ScoringRules::upper_threshold, {.range = {1, 105}, .needs = upper_fields}),
    Rule("upper_bonus", &ScoringRules::upper_bonus, {.range = {0, 100}, .needs = upper_fields}),
    Rule("points", &ScoringRules::points, {.range = allowed::points, .needs = red_fields}),
    Rule("four_counts_as_two_pairs", &ScoringRules::four_counts_as_two_pairs, {.needs = {Field::two_pairs}}),
    Rule("five_counts_as_full_house", &ScoringRules::five_counts_as_full_house, {.needs = {Field::full_house}}),
    Rule("alike_scores", &ScoringRules::alike_scores,
         {.needs = {Field::pair, Field::two_pairs, Field::three_of_a_kind, Field::four_of_a_kind}}),
    Rule("full_house_scores", &ScoringRules::full_house_scores, {.needs = {Field::full_house}}),
    Rule("straights", &ScoringRules::straights, {.needs = {Field::small_straight, Field::large_straight}}),
    Rule("extra_five_bonus", &ScoringRules::extra_five_bonus, {.range = {0, 200}, .needs = {Field::five_of_a_kind}}),
    Rule("extra_five_paid", &ScoringRules::extra_five_paid, {.needs = {Field::five_of_a_kind}}),
    Rule("joker", &ScoringRules::joker, {.needs = {Field::five_of_a_kind}}),
    Rule("starting_bonus_throws", &HouseRules::starting_bonus_throws, {.range = {0, 10}}),
    Rule("pace", &HouseRules::pace),
    Rule("turn_seconds", &HouseRules::turn_seconds, {.range = {5, 604'800}, .or_zero = true}),
    Rule("hints", &HouseRules::hints),
    Rule("friendly", &HouseRules::friendly),
};

/// Calls `visit` with each row, in order.
constexpr void for_each_rule(auto visit) {
    std::apply([&](const auto&... rule) { (visit(rule), ...); }, rule_rows);
}

}  // namespace pasch::rules
