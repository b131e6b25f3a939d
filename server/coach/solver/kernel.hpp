#pragma once

#include <string_view>
#include <vector>

#include "coach/solver/plan.hpp"

namespace pasch::coach {

/// The solver's inner loops, compiled for one instruction set.
struct Kernel {
    std::string_view name;
    int lanes = 1;

    /// May also write rubbish to the places just after the row, so rows have to be solved in order.
    void (*solve_row)(const RowTask& task) = nullptr;
};

/// Those that this machine can run, the fastest first.
const std::vector<Kernel>& kernels();

}  // namespace pasch::coach
