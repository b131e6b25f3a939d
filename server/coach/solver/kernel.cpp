// Highway compiles this file once for each instruction set. Each lane of a vector plays the turn of another state.

#include "coach/solver/kernel.hpp"

#define HWY_DISABLED_TARGETS (HWY_SSE4 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "coach/solver/kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pasch::coach::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, most_lanes> floats;
constexpr hn::RebindToSigned<decltype(floats)> integers;
using Values = hn::Vec<decltype(floats)>;

using Lanes = hn::Mask<decltype(floats)>;

Lanes is_possible(Values values) {
    return hn::Gt(values, hn::Set(floats, impossible / 2));
}

Lanes takes_jokers(const Batch& batch) {
    return is_possible(hn::LoadU(floats, batch.joker_penalty.data()));
}

/// Plays one turn from each state of a batch, backwards from its last possible throw.
///
/// A player with more throws can do all that one with fewer can, so the value of a full pool only ever rises, from
/// throw to throw and from level to level. One array therefore serves them all, and fits the first-level cache.
class Turn {
public:
    explicit Turn(const RowTask& task) : task_(task), pools_(pools()) {}

    void solve(const Batch& batch) {
        for (int pool = first_full_pool; pool < pool_count; ++pool)
            values_[pool] = hn::Zero(floats);
        for (int level = 0; level < std::ssize(task_.levels); ++level) {
            // The dice after the second throw are worth what those after the third are with one more bonus throw.
            float* const table = task_.levels[level];
            allow_entries(batch, table);
            allow_another_throw();
            if (level >= task_.solved_levels)
                hn::StoreU(first_throw(batch), floats, table + task_.row + batch.first_place);
        }
    }

private:
    void allow_entries(const Batch& batch, const float* table) {
        // More points are never worse, so a zero can stand in for every entry that scores nothing.
        Values lower_zero = hn::Set(floats, impossible);
        for (int future = 0; future < future_of_scored_five; ++future)
            lower_zero = hn::Max(lower_zero, futures_[future] = lower_future(batch, table, future));
        futures_[future_of_scored_five] = task_.five_alike.empty() ? futures_[future_of(rules::Field::five_of_a_kind)]
                                                                   : lower_future(batch, table, future_of_scored_five);
        Values upper_zero = hn::Set(floats, impossible);
        for (const UpperStep& step : task_.upper_steps) {
            const Values future = hn::LoadU(floats, table + step.row + batch.first_place);
            futures_[step.future] = hn::Add(future, hn::Set(floats, step.upper_bonus));
            if (step.is_zero) upper_zero = hn::Max(upper_zero, future);
        }

        const Values zero = hn::Max(lower_zero, upper_zero);
        int pool = first_full_pool;
        for (const FiveAlike& five : task_.five_alike) {
            values_[five.pool] = hn::Max(values_[five.pool], best_entry_of(five, batch, zero, upper_zero));
            ++pool;  // The pools of one face come first.
        }
        for (; pool < pool_count; ++pool)
            values_[pool] = best_of(hn::Max(values_[pool], zero), task_.scorings->of(pool));
    }

    HWY_INLINE Values lower_future(const Batch& batch, const float* table, int future) const {
        const auto places = hn::LoadU(integers, batch.place_after[future].data());
        const Values penalty = hn::LoadU(floats, batch.penalty[future].data());
        return hn::Add(hn::GatherIndex(floats, table + task_.row, places), penalty);
    }

    Values best_entry_of(const FiveAlike& five, const Batch& batch, Values zero, Values upper_zero) const {
        const Values plain = best_of(zero, task_.scorings->of(five.pool));
        Values joker = best_of(hn::Set(floats, impossible), five.as_joker);
        if (task_.is_joker_forced) joker = hn::IfThenElse(is_possible(joker), joker, upper_zero);
        return hn::Add(hn::IfThenElse(takes_jokers(batch), joker, plain), hn::LoadU(floats, batch.extra.data()));
    }

    Values best_double_of(const FiveAlike& five, const Batch& batch) const {
        const Values none = hn::Set(floats, impossible);
        const Values best = hn::Add(best_of(none, five.doubles), hn::LoadU(floats, batch.extra.data()));
        return hn::IfThenElse(takes_jokers(batch), none, best);
    }

    HWY_INLINE Values best_of(Values best, std::span<const Scorings::Scoring> scorings) const {
        for (const auto& [future, points] : scorings)
            best = hn::Max(best, hn::Add(futures_[future], hn::Set(floats, points)));
        return best;
    }

    void allow_another_throw() {
        rate_holds();
        for_best_smaller(rules::dice_count,
                         [&](int pool, Values hold) HWY_ATTR { values_[pool] = hn::Max(values_[pool], hold); });
    }

    /// Leaves the full pools as they are, for the next level.
    Values first_throw(const Batch& batch) {
        rate_holds();
        std::array<Values, rules::face_count> without_doubles;
        for (std::size_t face = 0; face < task_.five_alike.size(); ++face) {
            const FiveAlike& five = task_.five_alike[face];
            without_doubles[face] = values_[five.pool];
            values_[five.pool] = hn::Max(values_[five.pool], best_double_of(five, batch));
        }

        Values sum = hn::Zero(floats);
        for_best_smaller(rules::dice_count, [&](int pool, Values hold) HWY_ATTR {
            const Values best = best_of(hn::Max(values_[pool], hold), task_.doubles->of(pool));
            sum = hn::MulAdd(best, hn::Set(floats, pools_.orders[pool]), sum);
        });

        for (std::size_t face = 0; face < task_.five_alike.size(); ++face)
            values_[task_.five_alike[face].pool] = without_doubles[face];
        return hn::Div(sum, hn::Set(floats, ways_to_throw(rules::dice_count)));
    }

    /// Gives each smaller pool the value of the best hold among its dice.
    void rate_holds() {
        for (int pool = first_full_pool - 1; pool >= 0; --pool) {
            const auto& [one, two, three, four, five, six] = pools_.with_face[pool];
            const Values low = hn::Add(hn::Add(values_[one], values_[two]), values_[three]);
            const Values high = hn::Add(hn::Add(values_[four], values_[five]), values_[six]);
            values_[pool] = hn::Add(low, high);
        }
        values_[0] = hn::Div(values_[0], hn::Set(floats, ways_to_throw(rules::dice_count)));
        for (int size = 1; size < rules::dice_count; ++size) {
            const Values chance = hn::Set(floats, 1 / ways_to_throw(rules::dice_count - size));
            for_best_smaller(size, [&](int pool, Values smaller)
                                       HWY_ATTR { values_[pool] = hn::Max(hn::Mul(values_[pool], chance), smaller); });
        }
    }

    /// Calls `use` with each pool of that size, and the best value among those with one die less. Going by the number
    /// of distinct faces gives the innermost loop a fixed length.
    template <int Faces = 1, typename Use>
    HWY_INLINE void for_best_smaller(int size, Use use) {
        const auto [begin, end] = pools_.runs[size][Faces];
        for (Pool pool = begin; pool < end; ++pool) {
            Values best = values_[pools_.without_face[pool][0]];
            HWY_UNROLL(4)
            for (int face = 1; face < Faces; ++face)
                best = hn::Max(best, values_[pools_.without_face[pool][face]]);
            use(pool, best);
        }
        if constexpr (Faces < rules::dice_count) for_best_smaller<Faces + 1>(size, use);
    }

    const RowTask& task_;
    const Pools& pools_;
    std::array<Values, future_count> futures_;
    std::array<Values, pool_count> values_;
};

void solve_row(const RowTask& task) {
    Turn turn(task);
    for (const Batch& batch : task.batches)
        turn.solve(batch);
}

}  // namespace

Kernel kernel() {
    return {hwy::TargetName(HWY_TARGET), static_cast<int>(hn::MaxLanes(floats)), solve_row};
}

}  // namespace pasch::coach::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pasch::coach {
namespace {

// Highway's own choice needs its shared library, which a static program cannot have, and it takes NEON only with the
// cryptography extension, which a Raspberry Pi 4 lacks and these loops do not use.
std::vector<Kernel> find_kernels() {
    std::vector<Kernel> found;
    const auto add_if = [&](bool is_supported, Kernel (*make)()) {
        if (is_supported && make != nullptr) found.push_back(make());
    };
#if HWY_ARCH_X86
    const bool has_avx2 =
        __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
    const bool has_avx512 =
        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
    add_if(has_avx512, HWY_CHOOSE_AVX3(kernel));
    add_if(has_avx2, HWY_CHOOSE_AVX2(kernel));
    add_if(__builtin_cpu_supports("ssse3"), HWY_CHOOSE_SSSE3(kernel));
#elif HWY_ARCH_ARM_A64
    add_if(true, HWY_CHOOSE_NEON(kernel));
#endif
    add_if(true, HWY_CHOOSE_FALLBACK(kernel));
    return found;
}

}  // namespace

const std::vector<Kernel>& kernels() {
    static const std::vector<Kernel> found = find_kernels();
    return found;
}

}  // namespace pasch::coach
#endif
