#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "protocol/rules/field.hpp"

// What the terminal client and the score sheet call each field. The page has its words in its language files.

namespace pasch::protocol {

struct FieldWords {
    rules::Field field{};
    std::string_view shortcut;  ///< The shortest way to type it.
    std::string_view english;
    std::string_view german;
};

inline constexpr auto field_words = std::to_array<FieldWords>({
    {rules::Field::ones, "1", "Ones", "1er"},
    {rules::Field::twos, "2", "Twos", "2er"},
    {rules::Field::threes, "3", "Threes", "3er"},
    {rules::Field::fours, "4", "Fours", "4er"},
    {rules::Field::fives, "5", "Fives", "5er"},
    {rules::Field::sixes, "6", "Sixes", "6er"},
    {rules::Field::pair, "p", "Pair", "Pasch"},
    {rules::Field::two_pairs, "2p", "Two pairs", "Doppelpasch"},
    {rules::Field::three_of_a_kind, "3k", "Three of a kind", "Dreierpasch"},
    {rules::Field::four_of_a_kind, "4k", "Four of a kind", "Viererpasch"},
    {rules::Field::full_house, "fh", "Full house", "Full-House"},
    {rules::Field::small_straight, "ss", "Small straight", "Kleine Straße"},
    {rules::Field::large_straight, "ls", "Large straight", "Große Straße"},
    {rules::Field::five_of_a_kind, "5k", "Five of a kind", "Fünferpasch"},
    {rules::Field::chance, "c", "Chance", "Nix"},
});

static_assert(field_words.size() == rules::field_count, "each field has its words");

constexpr const FieldWords& words_for(rules::Field field) {
    return *std::ranges::find(field_words, field, &FieldWords::field);
}

}  // namespace pasch::protocol
