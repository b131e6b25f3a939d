#include "coach/best_play.hpp"

#include <algorithm>
#include <cmath>

namespace pasch::coach {
namespace {

/// Each bonus throw is worth a little less than the one before. Past the table, that decline is taken to go on.
class ColumnValues {
public:
    explicit ColumnValues(const ValueTable& table) : table_(&table), top_level_(table.published_levels() - 1) {}

    int top_level() const { return top_level_; }

    double operator()(const ColumnState& column, int bonus_throws) const {
        if (bonus_throws <= top_level_) return table_->value(column, bonus_throws);
        const double top = table_->value(column, top_level_);
        if (top_level_ < 2) return top + std::min(bonus_throws, column.open.size()) * usual_worth_of_throw;

        const double below = table_->value(column, top_level_ - 1);
        const double last_gain = top - below;
        const double gain_before = below - table_->value(column, top_level_ - 2);
        if (last_gain <= 0 || gain_before <= 0) return top;
        const double decline = std::min(last_gain / gain_before, slowest_decline);
        return top + last_gain * decline * (1 - std::pow(decline, bonus_throws - top_level_)) / (1 - decline);
    }

private:
    static constexpr double usual_worth_of_throw = 5;
    static constexpr double slowest_decline = 0.98;

    const ValueTable* table_;
    int top_level_;
};

/// The sum over the columns, with each bonus throw allotted to the column that gains most from it.
double best_sum(const ColumnValues& value_of, std::span<const ColumnState> columns, int bonus_throws) {
    struct Share {
        const ColumnState* column = nullptr;
        int throws = 0;
        double gain_from_next = 0;
    };
    std::array<Share, rules::allowed::columns.max> all_shares;
    std::size_t open_columns = 0;
    for (const ColumnState& column : columns) {
        if (!column.open.empty()) all_shares[open_columns++].column = &column;
    }
    if (open_columns == 0) return 0;
    if (open_columns == 1) return value_of(*all_shares[0].column, bonus_throws);

    const std::span<Share> shares = std::span(all_shares).first(open_columns);
    const auto allot = [&](Share& share, int throws) {
        share.throws = throws;
        share.gain_from_next = value_of(*share.column, throws + 1) - value_of(*share.column, throws);
    };
    // A huge stock, as at a table of a hundred, is spread evenly but for the last few, to bound the work.
    const int evenly = std::max(0, bonus_throws - 2 * most_exact_bonus_throws) / static_cast<int>(open_columns);
    for (Share& share : shares)
        allot(share, evenly);
    for (int left = bonus_throws - evenly * static_cast<int>(open_columns); left > 0; --left) {
        Share& best = *std::ranges::max_element(shares, {}, &Share::gain_from_next);
        allot(best, best.throws + 1);
    }

    double sum = 0;
    for (const Share& share : shares)
        sum += value_of(*share.column, share.throws);
    return sum;
}

}  // namespace

Outlook best_play(const ValueTable& table, rules::ColumnOrder) {
    return [value_of = ColumnValues(table)](std::span<const ColumnState> columns, int bonus_throws) {
        return best_sum(value_of, columns, bonus_throws);
    };
}

bool is_exact(const Position& position, const ValueTable& table) {
    const auto is_open = [](const ColumnState& column) { return !column.open.empty(); };
    return std::ranges::count_if(position.columns, is_open) <= 1 && position.bonus_throws < table.published_levels();
}

}  // namespace pasch::coach
