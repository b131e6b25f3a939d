#include "coach/advice.hpp"

#include <bitset>
#include <limits>

#include "coach/solver/plan.hpp"

namespace pasch::coach {
namespace {

constexpr double worst = std::numeric_limits<double>::lowest();

/// What comes after an entry, with an upper bonus that it earns.
BySpent future_after(const Position& position, const rules::Score& score, int counting_dice, const Outlook& outlook) {
    std::array<ColumnState, rules::allowed::columns.max> columns;
    std::ranges::copy(position.columns, columns.begin());
    const ColumnState& before = position.columns[score.column];
    columns[score.column] = before.after(score.field, counting_dice);

    BySpent future = outlook(std::span(columns).first(position.columns.size()), position.bonus_throws);
    const int upper_bonus = upper_bonus_between(position.rules, before, columns[score.column]);
    for (double& points : future)
        points += upper_bonus;
    return future;
}

/// Plays the rest of a turn backwards, from the last throw that could follow.
class TurnPlanner {
public:
    TurnPlanner(const Position& position, const Outlook& outlook) : position_(position) {
        for (Futures& futures : futures_)
            futures.fill(worst);
        for (const int column : position.writable) {
            for (const rules::Field field : position.columns[column].open)
                allow({field, column}, outlook);
        }
        scorings_ = {position.rules, fields_, /*only_doubles=*/false};
        holds_.fill(worst);
    }

    /// The value of each hold for the position's next throw.
    PoolValues rate_holds() {
        for (int spent = std::min(position_.bonus_throws, most_exact_bonus_throws); spent > 0; --spent)
            put_throw_before(futures_[spent], {});
        for (int throws = rules::regular_throws; throws > std::max(position_.throws, 1); --throws)
            put_throw_before(futures_[0], {});
        if (position_.throws == 0) {
            put_throw_before(futures_[0], {position_.rules, fields_ & rules::red_fields, /*only_doubles=*/true});
        }
        return holds_;
    }

private:
    using Futures = std::array<double, future_count>;

    /// Each entry goes to the column where it does best.
    void allow(const rules::Score& score, const Outlook& outlook) {
        fields_.insert(score.field);
        const int most_dice = rules::upper_fields.contains(score.field) ? rules::dice_count : 0;
        for (int dice = 0; dice <= most_dice; ++dice) {
            const BySpent future = future_after(position_, score, dice, outlook);
            for (int spent = 0; spent < level_count; ++spent) {
                double& best = futures_[spent][future_of(score.field, dice)];
                best = std::max(best, future[spent]);
            }
        }
    }

    void put_throw_before(const Futures& futures, const Scorings& doubles) {
        double zero = worst;
        for (const rules::Field field : fields_)
            zero = std::max(zero, futures[future_of(field)]);
        holds_ = best_holds(holds_);
        for (int pool = first_full_pool; pool < pool_count; ++pool) {
            double best = std::max(holds_[pool], zero);
            for (const auto& [future, points] : scorings_.of(pool))
                best = std::max(best, points + futures[future]);
            for (const auto& [future, points] : doubles.of(pool))
                best = std::max(best, points + futures[future]);
            holds_[pool] = best;
        }
        average_over_throws(holds_);
    }

    const Position& position_;
    rules::FieldSet fields_;
    Scorings scorings_;
    std::array<Futures, level_count> futures_{};  ///< By the bonus throws spent.
    PoolValues holds_{};
};

void add_entries(std::vector<RatedMove>& moves, const Position& position, const Outlook& outlook) {
    for (const int column : position.writable) {
        for (const rules::Field field : position.columns[column].open) {
            const rules::Score score{field, column};
            const int points = rules::entry_for(position.rules, field, position.dice, position.throws).points;
            const int dice = counting_dice(field, points);
            moves.push_back({score, points + future_after(position, score, dice, outlook).front()});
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

/// The best first, and equals in the order of the sheet or of the dice.
std::pair<double, int> rank_of(const RatedMove& rated) {
    if (const auto* const score = std::get_if<rules::Score>(&rated.move)) {
        return {-rated.expected, score->column * rules::field_count + index_of(score->field)};
    }
    // Rounding must not put a pointless throw before an entry that is as good.
    constexpr double rounding_error = 1e-7;
    return {rounding_error - rated.expected, std::get<rules::Throw>(rated.move).held.bits()};
}

bool is_same_choice(const rules::Move& one, const rules::Move& other, const rules::Dice& dice) {
    if (one.index() != other.index()) return false;
    if (const auto* const score = std::get_if<rules::Score>(&one)) {
        const auto [field, column] = std::get<rules::Score>(other);
        return score->field == field && score->column == column;
    }
    return pool_of(dice, std::get<rules::Throw>(one).held) == pool_of(dice, std::get<rules::Throw>(other).held);
}

}  // namespace

Advice advise(const Position& position, const Outlook& outlook) {
    if (position.writable.empty()) return {};
    if (position.throws == 0) return {.expected = TurnPlanner(position, outlook).rate_holds()[0]};

    std::vector<RatedMove> moves;
    add_entries(moves, position, outlook);
    add_throws(moves, position, outlook);
    std::ranges::sort(moves, {}, rank_of);
    return {moves.front().expected, std::move(moves)};
}

const RatedMove* rating_of(const rules::Move& move, const Advice& advice, const rules::Dice& dice) {
    const auto is_it = [&](const RatedMove& rated) { return is_same_choice(rated.move, move, dice); };
    const auto found = std::ranges::find_if(advice.moves, is_it);
    return found == advice.moves.end() ? nullptr : &*found;
}

}  // namespace pasch::coach
