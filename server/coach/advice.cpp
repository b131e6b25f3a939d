#include "coach/advice.hpp"

#include <algorithm>
#include <bitset>
#include <limits>

#include "coach/pools.hpp"
#include "rules/scoring.hpp"

namespace pasch::coach {
namespace {

/// Bounds the work for a player with a large stock.
constexpr int most_bonus_throws_planned = 10;

/// The worth of every possible entry, for a player who ends the turn with a given stock of bonus throws.
class Entries {
public:
    Entries(const Position& position, const Outlook& outlook, int bonus_throws) : rules_(&position.rules) {
        for (const int column : position.writable) {
            for (const rules::Field field : position.columns[column].open) {
                options_.push_back(rate({field, column}, position, outlook, bonus_throws));
            }
        }
    }

    template <typename Visit>
    void for_each(const rules::Dice& dice, int throws, const Visit& visit) const {
        for (const auto& [score, future] : options_) {
            const int points = rules::entry_for(*rules_, score.field, dice, throws).points;
            const bool is_upper = rules::upper_fields.contains(score.field);
            visit(score, points + future[is_upper ? points / rules::face_of(score.field) : 0]);
        }
    }

    /// Raises the value of each full pool to that of its best entry.
    void offer_to(PoolValues& values, int throws) const {
        for (int pool = first_full_pool; pool < pool_count; ++pool) {
            for_each(pools().faces[pool], throws,
                     [&](const rules::Score&, double worth) { values[pool] = std::max(values[pool], worth); });
        }
    }

private:
    struct Option {
        rules::Score score;
        std::array<double, rules::dice_count + 1> future{};  ///< By the dice that count for the upper section.
    };

    static Option rate(rules::Score score, const Position& position, const Outlook& outlook, int bonus_throws) {
        Option option{score};
        std::vector<ColumnState> columns = position.columns;
        ColumnState& column = columns[score.column];
        column.open.erase(score.field);
        const int earned = rules::upper_bonus_for(position.rules, column.upper);
        for (double& future : option.future) {
            future = rules::upper_bonus_for(position.rules, column.upper) - earned + outlook(columns, bonus_throws);
            if (!rules::upper_fields.contains(score.field)) break;
            column.upper += rules::face_of(score.field);
        }
        return option;
    }

    const rules::ScoringRules* rules_;
    std::vector<Option> options_;
};

/// The value of each hold for the position's next throw, found backwards from the last throw that could follow.
PoolValues rate_holds(const Position& position, const Outlook& outlook, const Entries& with_whole_stock) {
    PoolValues holds;
    holds.fill(std::numeric_limits<double>::lowest());
    const auto put_throw_before = [&](const Entries& entries, int throws) {
        holds = best_holds(holds);
        entries.offer_to(holds, throws);
        average_over_throws(holds);
    };

    const int stock = position.bonus_throws;
    for (int spent = std::min(stock, most_bonus_throws_planned); spent > 0; --spent) {
        put_throw_before(Entries(position, outlook, stock - spent), rules::regular_throws + spent);
    }
    for (int throws = rules::regular_throws; throws > position.throws; --throws) {
        put_throw_before(with_whole_stock, throws);
    }
    return holds;
}

void add_throws(std::vector<RatedMove>& moves, const Position& position, const PoolValues& holds) {
    const bool bonus = position.throws >= rules::regular_throws;
    if (bonus && position.bonus_throws == 0) return;
    std::bitset<pool_count> listed;
    for (std::uint32_t bits = 0; bits < rules::Held::all().bits(); ++bits) {
        const auto held = rules::Held::from_bits(bits);
        const Pool pool = pool_of(position.dice, held);
        if (!listed[pool]) moves.push_back({rules::Throw{held, bonus}, holds[pool]});
        listed[pool] = true;
    }
}

}  // namespace

Advice advise(const Position& position, const Outlook& outlook) {
    const Entries entries(position, outlook, position.bonus_throws);
    const PoolValues holds = rate_holds(position, outlook, entries);
    if (position.throws == 0) return {.expected = holds[0]};

    std::vector<RatedMove> moves;
    entries.for_each(position.dice, position.throws,
                     [&](const rules::Score& score, double worth) { moves.push_back({score, worth}); });
    add_throws(moves, position, holds);
    std::ranges::stable_sort(moves, std::greater{}, &RatedMove::expected);
    return {moves.front().expected, std::move(moves)};
}

}  // namespace pasch::coach
