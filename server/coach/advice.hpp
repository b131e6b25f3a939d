#pragma once

#include <functional>
#include <span>
#include <vector>

#include "coach/position.hpp"
#include "rules/decide.hpp"

namespace pasch::coach {

/// The points still to come from these columns between two turns, an upper bonus not yet earned included.
using Outlook = std::function<double(std::span<const ColumnState> columns, int bonus_throws)>;

struct RatedMove {
    rules::Move move;  ///< A `Throw` without faces, or a `Score`.
    double expected = 0;
};

struct Advice {
    double expected = 0;
    std::vector<RatedMove> moves{};  ///< Best first; holds of the same faces count once. None before the first throw.
};

/// Plans the rest of the turn exactly, and trusts `outlook` for what comes after.
Advice advise(const Position& position, const Outlook& outlook);

}  // namespace pasch::coach
