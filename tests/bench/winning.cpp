// pasch-bench-winning: how true the chances to win are, and the champion against the expert. docs/coach.md has the
// results.

#include <algorithm>
#include <cstdio>
#include <string>

#include <fmt/format.h>

#include "coach/contests.hpp"
#include "coach/solver/solver.hpp"

namespace pasch::tests {
namespace {

void print_calibration(std::string_view title, const rules::HouseRules& rules, const coach::ValueTable& table,
                       int players, int games) {
    fmt::print("\n{} games of {} experts, {}\n  predicted     won     off  predictions\n", games, players, title);
    for (const auto& [predicted, won] : calibrate(rules, table, players, games)) {
        fmt::print("  {:7.1f} % {:5.1f} % {:+7.1f} {:12}\n", 100 * predicted.mean(), 100 * won.mean(),
                   100 * (won.mean() - predicted.mean()), won.count());
    }
}

void print_duel(const coach::ValueTable& table, int pairs) {
    const Duel duel = play_duel({}, table, pairs);
    fmt::print("\nThe champion against the expert in {} games, of which {} were ties\n", 2 * pairs, duel.ties);
    fmt::print("  wins {:.2f} % of the decided ones, with a standard error of {:.2f}\n", 100 * duel.share_won,
               100 * duel.standard_error);
    fmt::print("  and scores {:+.2f} ± {:.2f} points against it\n", duel.lead.mean(), duel.lead.standard_error());
}

}  // namespace
}  // namespace pasch::tests

/// An argument divides the number of games, for a quick look.
int main(int argc, char** argv) {
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    const int divisor = argc > 1 ? std::max(1, std::stoi(argv[1])) : 1;
    pasch::coach::ValueTable table({});
    pasch::coach::Solver(table).solve_up_to(pasch::coach::most_exact_bonus_throws);
    pasch::coach::solve_details(table);
    for (const int players : {2, 4})
        pasch::tests::print_calibration("original rules", {}, table, players, 10'000 / divisor);
    const pasch::rules::HouseRules whole_sheet{.columns = 3, .column_order = pasch::rules::ColumnOrder::whole_sheet};
    pasch::tests::print_calibration("a whole sheet of three", whole_sheet, table, 2, 3000 / divisor);
    pasch::tests::print_duel(table, 15'000 / divisor);
}
