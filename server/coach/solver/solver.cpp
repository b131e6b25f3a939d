#include "coach/solver/solver.hpp"

#include <algorithm>

namespace pasch::coach {

Solver::Solver(ValueTable& table, const Kernel& kernel, std::span<const int> levels_after_pass)
    : table_(&table),
      kernel_(kernel),
      levels_after_pass_(levels_after_pass),
      batches_(plan_batches(table, kernel.lanes)),
      doubles_(table.rules(), table.rules().fields, /*only_doubles=*/true) {}

void Solver::advance() {
    if (next_state_ == 0) begin_pass();
    const UpperStates& states = table_->upper_states();
    const ColumnState& upper = states.example_of(next_state_);
    if (next_state_ == 0 || upper.open != states.example_of(next_state_ - 1).open) {
        scorings_ = {table_->rules(), upper.open | (table_->rules().fields & lower_fields), /*only_doubles=*/false};
    }

    // The very first place is the full column, which has no turn to play and stays 0.
    const std::span<const Batch> batches = std::span(batches_).subspan(next_state_ == 0 ? 1 : 0);
    const std::vector<UpperStep> steps = plan_upper_steps(*table_, upper);
    kernel_.solve_row(
        {table_->row_of(upper), batches, steps, &scorings_, &doubles_, levels_, table_->published_levels()});

    if (++next_state_ < states.size()) return;
    next_state_ = 0;
    table_->publish(static_cast<int>(levels_.size()));
}

void Solver::solve_up_to(int bonus_throws) {
    while (table_->published_levels() <= bonus_throws)
        advance();
}

void Solver::begin_pass() {
    const int levels = *std::ranges::upper_bound(levels_after_pass_, table_->published_levels());
    for (int level = static_cast<int>(levels_.size()); level < levels; ++level) {
        levels_.push_back(table_->level_to_fill(level).data());
    }
}

}  // namespace pasch::coach
