#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include <boost/describe/enum.hpp>

#include "protocol/rules/dice.hpp"

// Every field, described once. docs/extending.md says how to add one.

namespace pasch::rules {

/// The names are those on the wire. Stored games hold the numbers, so a new field goes last here, wherever its place
/// on the sheet.
BOOST_DEFINE_FIXED_ENUM_CLASS(Field, std::uint8_t, ones, twos, threes, fours, fives, sixes, pair, two_pairs,
                              three_of_a_kind, four_of_a_kind, full_house, small_straight, large_straight,
                              five_of_a_kind, chance)

enum class Section : std::uint8_t { upper, lower };

struct ScoringRules;

/// Whether the dice show what a field needs, and what they then score before any doubling. See scoring.cpp.
using Fit = bool(const ScoringRules& rules, const Dice& dice);
using Scorer = int(const ScoringRules& rules, Field field, const Dice& dice);

namespace fit {
Fit anything, two_alike, two_pairs, three_alike, four_alike, full_house, small_straight, large_straight, five_alike;
}

namespace score {
Scorer own_face, all_dice, fixed_points, alike, full_house;
}

struct FieldRow {
    Field field{};
    Section section{};
    Fit* fits = nullptr;
    Scorer* scorer = nullptr;
    std::string_view example{};  ///< Faces that fit, to show people.
    int fixed_points = 0;        ///< Their default. A field that has them is red, and doubles on the first throw.
};

/// In the order of the sheet.
inline constexpr auto field_rows = std::to_array<FieldRow>({
    {Field::ones, Section::upper, fit::anything, score::own_face},
    {Field::twos, Section::upper, fit::anything, score::own_face},
    {Field::threes, Section::upper, fit::anything, score::own_face},
    {Field::fours, Section::upper, fit::anything, score::own_face},
    {Field::fives, Section::upper, fit::anything, score::own_face},
    {Field::sixes, Section::upper, fit::anything, score::own_face},
    {Field::pair, Section::lower, fit::two_alike, score::alike, "44"},
    {Field::two_pairs, Section::lower, fit::two_pairs, score::alike, "2255"},
    {Field::three_of_a_kind, Section::lower, fit::three_alike, score::alike, "333"},
    {Field::four_of_a_kind, Section::lower, fit::four_alike, score::alike, "6666"},
    {Field::full_house, Section::lower, fit::full_house, score::full_house, "33355", 25},
    {Field::small_straight, Section::lower, fit::small_straight, score::fixed_points, "2345", 30},
    {Field::large_straight, Section::lower, fit::large_straight, score::fixed_points, "12345", 40},
    {Field::five_of_a_kind, Section::lower, fit::five_alike, score::fixed_points, "44444", 50},
    {Field::chance, Section::lower, fit::anything, score::all_dice, "16352"},
});

inline constexpr int field_count = field_rows.size();

using FieldSet = SmallSet<Field, field_count>;

constexpr int index_of(Field field) {
    return static_cast<int>(field);
}

/// The face that an upper field counts.
constexpr int face_of(Field upper_field) {
    return index_of(upper_field) + 1;
}

constexpr Field upper_field_of(int face) {
    return static_cast<Field>(face - 1);
}

constexpr const FieldRow& row_of(Field field) {
    return *std::ranges::find(field_rows, field, &FieldRow::field);
}

/// A set itself iterates by number, which is no order to show to people.
inline std::vector<Field> in_sheet_order(FieldSet fields) {
    std::vector<Field> ordered;
    for (const FieldRow& row : field_rows) {
        if (fields.contains(row.field)) ordered.push_back(row.field);
    }
    return ordered;
}

template <std::predicate<FieldRow> Condition>
constexpr FieldSet fields_where(Condition condition) {
    FieldSet fields;
    for (const FieldRow& row : field_rows) {
        if (condition(row)) fields.insert(row.field);
    }
    return fields;
}

inline constexpr FieldSet upper_fields =
    fields_where([](const FieldRow& row) { return row.section == Section::upper; });
inline constexpr FieldSet lower_fields = FieldSet::all() - upper_fields;
inline constexpr FieldSet red_fields = fields_where([](const FieldRow& row) { return row.fixed_points > 0; });

static_assert(upper_fields.bits() == (1U << face_count) - 1, "the upper fields are the first, one for each face");
static_assert(fields_where([](const FieldRow&) { return true; }) == FieldSet::all(), "each field has one row");

}  // namespace pasch::rules
