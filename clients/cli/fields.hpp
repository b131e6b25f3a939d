#pragma once

#include <array>
#include <string_view>

#include "rules/field.hpp"

namespace pasch::cli {

struct FieldWords {
    std::string_view key;  ///< The shortest way to type it.
    std::string_view label;
    std::string_view german;
};

inline constexpr std::array<FieldWords, rules::field_count> field_words{{
    {"1", "Ones", "1er"},
    {"2", "Twos", "2er"},
    {"3", "Threes", "3er"},
    {"4", "Fours", "4er"},
    {"5", "Fives", "5er"},
    {"6", "Sixes", "6er"},
    {"p", "Pair", "Pasch"},
    {"2p", "Two pairs", "Doppelpasch"},
    {"3k", "Three of a kind", "Dreierpasch"},
    {"4k", "Four of a kind", "Viererpasch"},
    {"fh", "Full house", "Full-House"},
    {"ss", "Small straight", "Kleine Straße"},
    {"ls", "Large straight", "Große Straße"},
    {"5k", "Five of a kind", "Fünferpasch"},
    {"c", "Chance", "Nix"},
}};

constexpr const FieldWords& words_for(rules::Field field) {
    return field_words.at(index_of(field));
}

}  // namespace pasch::cli
