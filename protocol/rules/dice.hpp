#pragma once

#include <array>

#include "protocol/rules/small_set.hpp"

namespace pasch::rules {

inline constexpr int dice_count = 5;
inline constexpr int face_count = 6;
inline constexpr int regular_throws = 3;

/// The faces, 1 to 6, by position. A die keeps its position from throw to throw.
using Dice = std::array<int, dice_count>;

/// The positions that are set aside.
using Held = SmallSet<int, dice_count>;

/// The dice after a throw: held positions stay, and the others show `thrown`.
constexpr Dice after_throw(const Dice& before, Held held, const Dice& thrown) {
    Dice after = thrown;
    for (const int position : held)
        after[position] = before[position];
    return after;
}

}  // namespace pasch::rules
