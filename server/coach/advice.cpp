#include "coach/advice.hpp"

#include <algorithm>
#include <bitset>
#include <limits>

#include "coach/plan.hpp"

namespace pasch::coach {
namespace {

constexpr double worst = std::numeric_limits<double>::lowest();

/// What comes after an entry, with an upper bonus that it earns.
double future_after(const Position& position, const rules::Score& score, int counting_dice, int bonus_throws,
                    const Outlook& outlook) {
    std::array<ColumnState, rules::allowed::columns.max> columns;
    std::ranges::copy(position.columns, columns.begin());
    const ColumnState& before = position.columns[score.column];
    columns[score.column] = before.after(score.field, counting_dice);
    return upper_bonus_between(position.rules, before, columns[score.column]) +
           outlook(std::span(columns).first(position.columns.size()), bonus_throws);
}

/// Plays the rest of a turn backwards, from the last throw that could follow.
class TurnPlanner {
public:
    TurnPlanner(const Position& position, const Outlook& outlook) : position_(position), outlook_(outlook) {
        for (const int column : position.writable)
            fields_ = fields_ | position.columns[column].open;
        scorings_ = {position.rules, fields_, /*only_doubles=*/false};
        holds_.fill(worst);
    }

    /// The value of each hold for the position's next throw.
    PoolValues rate_holds() {
        const int stock = position_.bonus_throws;
        for (int spent = std::min(stock, most_exact_bonus_throws); spent > 0; --spent) {
            rate_futures(stock - spent);
            put_throw_before({});
        }
        if (position_.throws < rules::regular_throws) rate_futures(stock);
        for (int throws = rules::regular_throws; throws > position_.throws; --throws) {
            put_throw_before(throws == 1 ? Scorings(position_.rules, fields_, /*only_doubles=*/true) : Scorings());
        }
        return holds_;
    }

private:
    /// Each entry goes to the column where it does best.
    void rate_futures(int bonus_throws) {
        futures_.fill(worst);
        for (const int column : position_.writable) {
            for (const rules::Field field : position_.columns[column].open) {
                const int most_dice = rules::upper_fields.contains(field) ? rules::dice_count : 0;
                for (int dice = 0; dice <= most_dice; ++dice) {
                    double& best = futures_[future_of(field, dice)];
                    best = std::max(best, future_after(position_, {field, column}, dice, bonus_throws, outlook_));
                }
            }
        }
    }

    void put_throw_before(const Scorings& doubles) {
        double zero = worst;
        for (const rules::Field field : fields_)
            zero = std::max(zero, futures_[future_of(field)]);
        holds_ = best_holds(holds_);
        for (int pool = first_full_pool; pool < pool_count; ++pool) {
            double& best = holds_[pool];
            best = std::max(best, zero);
            for (const auto [future, points] : scorings_.of(pool))
                best = std::max(best, points + futures_[future]);
            for (const auto [future, points] : doubles.of(pool))
                best = std::max(best, points + futures_[future]);
        }
        average_over_throws(holds_);
    }

    const Position& position_;
    const Outlook& outlook_;
    rules::FieldSet fields_;
    Scorings scorings_;
    std::array<double, future_count> futures_{};
    PoolValues holds_{};
};

void add_entries(std::vector<RatedMove>& moves, const Position& position, const Outlook& outlook) {
    for (const int column : position.writable) {
        for (const rules::Field field : position.columns[column].open) {
            const rules::Score score{field, column};
            const int points = rules::entry_for(position.rules, field, position.dice, position.throws).points;
            const int dice = counting_dice(field, points);
            moves.push_back({score, points + future_after(position, score, dice, position.bonus_throws, outlook)});
        }
    }
}

void add_throws(std::vector<RatedMove>& moves, const Position& position, const Outlook& outlook) {
    const bool bonus = position.throws >= rules::regular_throws;
    if (bonus && position.bonus_throws == 0) return;
    const PoolValues holds = TurnPlanner(position, outlook).rate_holds();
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
    if (position.writable.empty()) return {};
    if (position.throws == 0) return {.expected = TurnPlanner(position, outlook).rate_holds()[0]};

    std::vector<RatedMove> moves;
    add_entries(moves, position, outlook);
    add_throws(moves, position, outlook);

    // Rounding must not put a pointless throw before an entry that is as good.
    const auto rank = [](const RatedMove& rated) {
        constexpr double rounding_error = 1e-7;
        return rated.expected - (std::holds_alternative<rules::Throw>(rated.move) ? rounding_error : 0);
    };
    std::ranges::stable_sort(moves, std::greater{}, rank);
    return {moves.front().expected, std::move(moves)};
}

}  // namespace pasch::coach
