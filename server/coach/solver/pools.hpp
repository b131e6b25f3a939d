#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "protocol/rules/dice.hpp"

// A pool is up to five dice without regard to order. A throw is one die added after another, and a hold is one die
// taken away after another, so all holds of a turn share their work through these two tables.

namespace pasch::coach {

/// Numbered by size and then by distinct faces: 0 is the empty pool, and the pools of five dice come last.
using Pool = std::uint16_t;

inline constexpr int pool_count = 462;
inline constexpr int first_full_pool = 210;

constexpr float ways_to_throw(int dice) {
    return dice == 0 ? 1 : rules::face_count * ways_to_throw(dice - 1);
}

struct Pools {
    struct Run {
        Pool begin = 0;
        Pool end = 0;
    };

    std::array<std::array<Pool, rules::face_count>, first_full_pool> with_face{};
    std::array<std::array<Pool, rules::dice_count>, pool_count> without_face{};  ///< For each distinct face.
    std::array<std::uint8_t, pool_count> distinct_faces{};
    std::array<rules::Dice, pool_count> faces{};  ///< Ascending, then zeros.
    std::array<float, pool_count> orders{};       ///< In how many orders its dice can fall.
    std::array<std::array<Run, rules::dice_count + 1>, rules::dice_count + 1> runs{};  ///< By size and distinct faces.

    std::span<const Pool> one_smaller(int pool) const { return {without_face[pool].data(), distinct_faces[pool]}; }
};

const Pools& pools();

Pool pool_of(const rules::Dice& dice, rules::Held held = rules::Held::all());

using PoolValues = std::array<double, pool_count>;

/// From the values of the full pools, gives each smaller one the mean over throwing the missing dice.
void average_over_throws(PoolValues& values);

/// For each full pool, the best value among the smaller pools that can be held from it.
PoolValues best_holds(PoolValues values);

}  // namespace pasch::coach
