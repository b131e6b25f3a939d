#pragma once

#include <cstdint>

#include "rules/small_set.hpp"

namespace pasch::rules {

/// In sheet order. Stored games hold these numbers, so they never change.
enum class Field : std::uint8_t {
    ones,
    twos,
    threes,
    fours,
    fives,
    sixes,
    pair,
    two_pairs,
    three_of_a_kind,
    four_of_a_kind,
    full_house,
    small_straight,
    large_straight,
    five_of_a_kind,
    chance,
};

inline constexpr int field_count = 15;

using FieldSet = SmallSet<Field, field_count>;

inline constexpr FieldSet upper_fields{Field::ones,  Field::twos,  Field::threes,
                                       Field::fours, Field::fives, Field::sixes};

/// The fields with fixed points, which double on the first throw.
inline constexpr FieldSet red_fields{Field::full_house, Field::small_straight, Field::large_straight,
                                     Field::five_of_a_kind};

constexpr int index_of(Field field) {
    return static_cast<int>(field);
}

/// The face that an upper field counts.
constexpr int face_of(Field upper_field) {
    return index_of(upper_field) + 1;
}

}  // namespace pasch::rules
