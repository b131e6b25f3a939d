#pragma once

#include <array>
#include <compare>
#include <cstdint>

#include "rules/field.hpp"

namespace pasch::rules {

enum class ColumnOrder : std::uint8_t { one_by_one, whole_sheet };
enum class GiftPolicy : std::uint8_t { all, one, split, none };
enum class GiftChoice : std::uint8_t { giver, next, trailing };

/// The points of the red fields, before doubling.
class RedPoints {
public:
    int operator[](Field red_field) const { return points_.at(slot(red_field)); }
    int& operator[](Field red_field) { return points_.at(slot(red_field)); }
    auto operator<=>(const RedPoints&) const = default;

private:
    static int slot(Field red_field) { return index_of(red_field) - index_of(Field::full_house); }

    std::array<int, red_fields.size()> points_{25, 30, 40, 50};
};

/// The house rules that decide what one column scores, and no others.
struct ScoringRules {
    FieldSet fields = FieldSet::all();
    bool double_first_throw = true;
    int upper_threshold = 65;
    int upper_bonus = 35;
    RedPoints points{};
    bool four_counts_as_two_pairs = false;
    bool five_counts_as_full_house = false;

    auto operator<=>(const ScoringRules&) const = default;
};

/// Everything that a table may change. The defaults are the original game.
struct HouseRules {
    ScoringRules scoring{};
    int columns = 1;
    ColumnOrder column_order = ColumnOrder::one_by_one;
    GiftPolicy gift_policy = GiftPolicy::all;
    GiftChoice gift_choice = GiftChoice::giver;
    int starting_bonus_throws = 0;
    int turn_seconds = 0;  ///< 0 for no clock.
    bool hints = false;

    bool operator==(const HouseRules&) const = default;
};

/// Both ends are included.
struct Range {
    int min;
    int max;

    constexpr bool contains(std::int64_t value) const { return min <= value && value <= max; }
};

namespace allowed {
inline constexpr Range columns{1, 6};
inline constexpr Range upper_threshold{1, 105};
inline constexpr Range upper_bonus{0, 100};
inline constexpr Range points{1, 200};
inline constexpr Range starting_bonus_throws{0, 10};
inline constexpr Range turn_seconds{5, 604'800};
}  // namespace allowed

}  // namespace pasch::rules
