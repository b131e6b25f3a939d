// Highway compiles this file once for each instruction set. Each lane of a vector plays the turn of another state.

#include "coach/kernel.hpp"

#define HWY_DISABLED_TARGETS (HWY_SSE4 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "coach/kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pasch::coach::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, most_lanes> floats;
constexpr hn::RebindToSigned<decltype(floats)> integers;
using Values = hn::Vec<decltype(floats)>;

/// Plays one turn from each state of a batch, backwards from its last possible throw.
class Turn {
public:
    explicit Turn(const RowTask& task) : task_(task), pools_(pools()) {}

    void solve(const Batch& batch) {
        for (int level = 0; level < std::ssize(task_.levels); ++level) {
            float* const values = task_.levels[level];
            rate_entries(batch, values);

            // After the third throw, throwing again costs a bonus throw: those holds are the level below's.
            throw_again(level == 0 ? entries_ : last_holds_, last_holds_);
            if (level < task_.solved_levels) continue;
            throw_again(last_holds_, first_holds_);
            hn::StoreU(first_throw(), floats, values + task_.row + batch.first_place);
        }
    }

private:
    using FullPools = std::array<Values, pool_count - first_full_pool>;

    /// Finds what comes after each entry, and from that the best entry for each throw.
    void rate_entries(const Batch& batch, const float* values) {
        // More points are never worse, so a zero can stand in for every entry that scores nothing.
        Values zero = hn::Set(floats, impossible);
        for (int field = 0; field < lower_fields.size(); ++field) {
            const auto places = hn::LoadU(integers, batch.place_after[field].data());
            const Values penalty = hn::LoadU(floats, batch.penalty[field].data());
            futures_[field] = hn::Add(hn::GatherIndex(floats, values + task_.row, places), penalty);
            zero = hn::Max(zero, futures_[field]);
        }
        for (const UpperStep& step : task_.upper_steps) {
            const Values future = hn::LoadU(floats, values + step.row + batch.first_place);
            futures_[step.future] = hn::Add(future, hn::Set(floats, step.upper_bonus));
            if (step.is_zero) zero = hn::Max(zero, future);
        }
        for (int pool = first_full_pool; pool < pool_count; ++pool) {
            entries_[pool - first_full_pool] = best_of(zero, task_.scorings->of(pool));
        }
    }

    HWY_INLINE Values best_of(Values best, std::span<const Scorings::Scoring> scorings) const {
        for (const auto [future, points] : scorings)
            best = hn::Max(best, hn::Add(futures_[future], hn::Set(floats, points)));
        return best;
    }

    /// From the best hold after a throw, finds the best hold before it. `after` and `before` may be the same.
    void throw_again(const FullPools& after, FullPools& before) {
        for (int full = 0; full < std::ssize(after); ++full) {
            all_pools_[first_full_pool + full] = hn::Max(entries_[full], after[full]);
        }
        average_over_throws();
        for (int pool = 1; pool < first_full_pool; ++pool)
            all_pools_[pool] = best_smaller(all_pools_[pool], pool);
        for (int pool = first_full_pool; pool < pool_count; ++pool) {
            before[pool - first_full_pool] = best_smaller(all_pools_[0], pool);
        }
    }

    HWY_INLINE Values best_smaller(Values best, int pool) const {
        for (const Pool smaller : pools_.one_smaller(pool))
            best = hn::Max(best, all_pools_[smaller]);
        return best;
    }

    void average_over_throws() {
        const Values sixth = hn::Set(floats, 1.0F / rules::face_count);
        for (int pool = first_full_pool - 1; pool >= 0; --pool) {
            const auto [one, two, three, four, five, six] = pools_.with_face[pool];
            const Values low = hn::Add(hn::Add(all_pools_[one], all_pools_[two]), all_pools_[three]);
            const Values high = hn::Add(hn::Add(all_pools_[four], all_pools_[five]), all_pools_[six]);
            all_pools_[pool] = hn::Mul(hn::Add(low, high), sixth);
        }
    }

    Values first_throw() {
        for (int full = 0; full < std::ssize(entries_); ++full) {
            const Values usual = hn::Max(entries_[full], first_holds_[full]);
            all_pools_[first_full_pool + full] = best_of(usual, task_.doubles->of(first_full_pool + full));
        }
        average_over_throws();
        return all_pools_[0];
    }

    const RowTask& task_;
    const Pools& pools_;
    std::array<Values, future_count> futures_;
    FullPools entries_;
    FullPools last_holds_;   ///< The best hold for the third throw, or for a bonus throw that leaves this level.
    FullPools first_holds_;  ///< The best hold for the second throw.
    std::array<Values, pool_count> all_pools_;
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
