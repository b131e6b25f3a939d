// Highway compiles this file once for each instruction set. Each lane of a vector plays the turn of another state.

#include "coach/solver/kernel.hpp"

#include <type_traits>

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

/// A mean with its details, which go wherever the better mean goes.
struct Detailed {
    Values mean;
    Values mean_square;
    Values bonus_chance;
    Values doubles;
};

// What `Turn` does with a worth, for the mean alone and for the mean with its details.

HWY_INLINE Values mean_of(Values worth) {
    return worth;
}

HWY_INLINE Values mean_of(const Detailed& worth) {
    return worth.mean;
}

HWY_INLINE Values choose(Lanes lanes, Values yes, Values no) {
    return hn::IfThenElse(lanes, yes, no);
}

HWY_INLINE Detailed choose(Lanes lanes, const Detailed& yes, const Detailed& no) {
    return {choose(lanes, yes.mean, no.mean), choose(lanes, yes.mean_square, no.mean_square),
            choose(lanes, yes.bonus_chance, no.bonus_chance), choose(lanes, yes.doubles, no.doubles)};
}

HWY_INLINE Values better(Values one, Values other) {
    return hn::Max(one, other);
}

HWY_INLINE Detailed better(const Detailed& one, const Detailed& other) {
    return choose(hn::Gt(other.mean, one.mean), other, one);
}

HWY_INLINE Values with_points(Values worth, Values points) {
    return hn::Add(worth, points);
}

HWY_INLINE Detailed with_points(const Detailed& worth, Values points) {
    const Values mean = hn::Add(worth.mean, points);
    return {mean, hn::MulAdd(points, hn::Add(worth.mean, mean), worth.mean_square), worth.bonus_chance, worth.doubles};
}

HWY_INLINE Values with_upper_bonus(Values worth, float bonus) {
    return with_points(worth, hn::Set(floats, bonus));
}

HWY_INLINE Detailed with_upper_bonus(Detailed worth, float bonus) {
    if (bonus > 0) worth.bonus_chance = hn::Set(floats, 1);
    return with_points(worth, hn::Set(floats, bonus));
}

HWY_INLINE Values with_double(Values worth) {
    return worth;
}

HWY_INLINE Detailed with_double(Detailed worth) {
    worth.doubles = hn::Add(worth.doubles, hn::Set(floats, 1));
    return worth;
}

HWY_INLINE Values sum(Values one, Values other) {
    return hn::Add(one, other);
}

HWY_INLINE Detailed sum(const Detailed& one, const Detailed& other) {
    return {sum(one.mean, other.mean), sum(one.mean_square, other.mean_square),
            sum(one.bonus_chance, other.bonus_chance), sum(one.doubles, other.doubles)};
}

HWY_INLINE Values scaled(Values worth, float factor) {
    return hn::Mul(worth, hn::Set(floats, factor));
}

HWY_INLINE Detailed scaled(const Detailed& worth, float factor) {
    return {scaled(worth.mean, factor), scaled(worth.mean_square, factor), scaled(worth.bonus_chance, factor),
            scaled(worth.doubles, factor)};
}

/// Multiplying by a rounded reciprocal would err to the same side in every turn.
HWY_INLINE Values divided(Values worth, float divisor) {
    return hn::Div(worth, hn::Set(floats, divisor));
}

HWY_INLINE Detailed divided(const Detailed& worth, float divisor) {
    return {divided(worth.mean, divisor), divided(worth.mean_square, divisor), divided(worth.bonus_chance, divisor),
            divided(worth.doubles, divisor)};
}

/// Plays one turn from each state of a batch, backwards from its last possible throw.
///
/// A player with more throws can do all that one with fewer can, so the value of a full pool only ever rises, from
/// throw to throw and from level to level. One array therefore serves them all, and fits the first-level cache.
template <typename Worth>
class Turn {
public:
    explicit Turn(const RowTask& task) : task_(task), pools_(pools()) {}

    void solve(const Batch& batch) {
        for (int pool = first_full_pool; pool < pool_count; ++pool)
            values_[pool] = certain(0);
        for (int level = 0; level < std::ssize(task_.levels); ++level) {
            // The dice after the second throw are worth what those after the third are with one more bonus throw.
            allow_entries(batch, level);
            allow_another_throw();
            if (has_details || level >= task_.solved_levels)
                store(first_throw(batch), level, task_.row + batch.first_place);
        }
    }

private:
    static constexpr bool has_details = std::is_same_v<Worth, Detailed>;

    static HWY_INLINE Worth certain(float points) {
        if constexpr (has_details) {
            return {hn::Set(floats, points), hn::Set(floats, points * points), hn::Zero(floats), hn::Zero(floats)};
        } else {
            return hn::Set(floats, points);
        }
    }

    /// `read` takes the lanes' values out of one array of the level.
    template <typename Read>
    HWY_INLINE Worth load(int level, Read read) const {
        if constexpr (has_details) {
            return {read(task_.levels[level]), read(task_.details->mean_squares[level].data()),
                    read(task_.details->bonus_chances[level].data()), read(task_.details->doubles[level].data())};
        } else {
            return read(task_.levels[level]);
        }
    }

    void store(const Worth& worth, int level, std::size_t index) const {
        if constexpr (has_details) {
            hn::StoreU(worth.mean_square, floats, task_.details->mean_squares[level].data() + index);
            hn::StoreU(worth.bonus_chance, floats, task_.details->bonus_chances[level].data() + index);
            hn::StoreU(worth.doubles, floats, task_.details->doubles[level].data() + index);
        } else {
            hn::StoreU(worth, floats, task_.levels[level] + index);
        }
    }

    void allow_entries(const Batch& batch, int level) {
        // More points are never worse, so a zero can stand in for every entry that scores nothing.
        Worth lower_zero = certain(impossible);
        for (int future = 0; future < future_of_scored_five; ++future)
            lower_zero = better(lower_zero, futures_[future] = lower_future(batch, level, future));
        futures_[future_of_scored_five] = task_.five_alike.empty() ? futures_[future_of(rules::Field::five_of_a_kind)]
                                                                   : lower_future(batch, level, future_of_scored_five);
        Worth upper_zero = certain(impossible);
        for (const UpperStep& step : task_.upper_steps) {
            const std::size_t index = step.row + batch.first_place;
            const Worth future = load(level, [&](const float* all) HWY_ATTR { return hn::LoadU(floats, all + index); });
            futures_[step.future] = with_upper_bonus(future, step.upper_bonus);
            if (step.is_zero) upper_zero = better(upper_zero, future);
        }

        const Worth zero = better(lower_zero, upper_zero);
        int pool = first_full_pool;
        for (const FiveAlike& five : task_.five_alike) {
            values_[five.pool] = better(values_[five.pool], best_entry_of(five, batch, zero, upper_zero));
            ++pool;  // The pools of one face come first.
        }
        for (; pool < pool_count; ++pool)
            values_[pool] = best_of(better(values_[pool], zero), task_.scorings->of(pool));
    }

    HWY_INLINE Worth lower_future(const Batch& batch, int level, int future) const {
        const auto places = hn::LoadU(integers, batch.place_after[future].data());
        const auto gather = [&](const float* all) HWY_ATTR { return hn::GatherIndex(floats, all + task_.row, places); };
        return with_points(load(level, gather), hn::LoadU(floats, batch.penalty[future].data()));
    }

    Worth best_entry_of(const FiveAlike& five, const Batch& batch, const Worth& zero, const Worth& upper_zero) const {
        const Worth plain = best_of(zero, task_.scorings->of(five.pool));
        Worth joker = best_of(certain(impossible), five.as_joker);
        if (task_.is_joker_forced) joker = choose(is_possible(mean_of(joker)), joker, upper_zero);
        const Worth best = choose(takes_jokers(batch), joker, plain);
        const auto extra = hn::LoadU(floats, batch.extra.data());
        if (five.is_paid_anywhere) return with_points(best, extra);
        return better(best, with_points(best_of(certain(impossible), five.paid), extra));
    }

    Worth best_double_of(const FiveAlike& five, const Batch& batch) const {
        const Worth none = certain(impossible);
        Worth best = best_double(none, five.doubles);
        if (five.is_paid_anywhere) best = with_points(best, hn::LoadU(floats, batch.extra.data()));
        return choose(takes_jokers(batch), none, best);
    }

    HWY_INLINE Worth best_of(Worth best, std::span<const Scorings::Scoring> scorings) const {
        for (const auto& [future, points] : scorings)
            best = better(best, with_points(futures_[future], hn::Set(floats, points)));
        return best;
    }

    HWY_INLINE Worth best_double(Worth best, std::span<const Scorings::Scoring> doubles) const {
        for (const auto& [future, points] : doubles)
            best = better(best, with_double(with_points(futures_[future], hn::Set(floats, points))));
        return best;
    }

    void allow_another_throw() {
        rate_holds();
        for_best_smaller(rules::dice_count,
                         [&](int pool, const Worth& hold) HWY_ATTR { values_[pool] = better(values_[pool], hold); });
    }

    /// Leaves the full pools as they are, for the next level.
    Worth first_throw(const Batch& batch) {
        rate_holds();
        std::array<Worth, rules::face_count> without_doubles;
        for (std::size_t face = 0; face < task_.five_alike.size(); ++face) {
            const FiveAlike& five = task_.five_alike[face];
            without_doubles[face] = values_[five.pool];
            values_[five.pool] = better(values_[five.pool], best_double_of(five, batch));
        }

        Worth total = certain(0);
        for_best_smaller(rules::dice_count, [&](int pool, const Worth& hold) HWY_ATTR {
            const Worth best = best_double(better(values_[pool], hold), task_.doubles->of(pool));
            total = sum(total, scaled(best, pools_.orders[pool]));
        });

        for (std::size_t face = 0; face < task_.five_alike.size(); ++face)
            values_[task_.five_alike[face].pool] = without_doubles[face];
        return divided(total, ways_to_throw(rules::dice_count));
    }

    /// Gives each smaller pool the value of the best hold among its dice.
    void rate_holds() {
        for (int pool = first_full_pool - 1; pool >= 0; --pool) {
            const auto& [one, two, three, four, five, six] = pools_.with_face[pool];
            const Worth low = sum(sum(values_[one], values_[two]), values_[three]);
            const Worth high = sum(sum(values_[four], values_[five]), values_[six]);
            values_[pool] = sum(low, high);
        }
        values_[0] = divided(values_[0], ways_to_throw(rules::dice_count));
        for (int size = 1; size < rules::dice_count; ++size) {
            const float chance = 1 / ways_to_throw(rules::dice_count - size);
            for_best_smaller(size, [&](int pool, const Worth& smaller)
                                       HWY_ATTR { values_[pool] = better(scaled(values_[pool], chance), smaller); });
        }
    }

    /// Calls `use` with each pool of that size, and the best value among those with one die less. Going by the number
    /// of distinct faces gives the innermost loop a fixed length.
    template <int Faces = 1, typename Use>
    HWY_INLINE void for_best_smaller(int size, Use use) {
        const auto [begin, end] = pools_.runs[size][Faces];
        for (Pool pool = begin; pool < end; ++pool) {
            Worth best = values_[pools_.without_face[pool][0]];
            HWY_UNROLL(4)
            for (int face = 1; face < Faces; ++face)
                best = better(best, values_[pools_.without_face[pool][face]]);
            use(pool, best);
        }
        if constexpr (Faces < rules::dice_count) for_best_smaller<Faces + 1>(size, use);
    }

    const RowTask& task_;
    const Pools& pools_;
    std::array<Worth, future_count> futures_;
    std::array<Worth, pool_count> values_;
};

template <typename Worth>
void solve_batches(const RowTask& task) {
    Turn<Worth> turn(task);
    for (const Batch& batch : task.batches)
        turn.solve(batch);
}

void solve_row(const RowTask& task) {
    task.details == nullptr ? solve_batches<Values>(task) : solve_batches<Detailed>(task);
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
