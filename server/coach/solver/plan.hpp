#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "coach/solver/pools.hpp"
#include "coach/solver/value_table.hpp"

// All that the solver's inner loops need to know about the rules, worked out once and laid out flat.

namespace pasch::coach {

inline constexpr int most_lanes = ValueTable::padding;

/// Stands for an entry that is not possible. It is finite, so that it can be added to.
inline constexpr float impossible = -1e9F;

/// An entry leads to one of these futures: first those of the lower fields, then each upper field's by its dice.
inline constexpr int future_count = lower_fields.size() + rules::face_count * (rules::dice_count + 1);

constexpr int future_of(rules::Field field, int counting_dice = 0) {
    if (lower_fields.contains(field)) return index_of(field) - rules::upper_fields.size();
    return lower_fields.size() + index_of(field) * (rules::dice_count + 1) + counting_dice;
}

/// Places of a row that are solved side by side. They have equally many open fields, so none depends on another.
struct Batch {
    template <typename Lane>
    using ForEachLowerField = std::array<std::array<Lane, most_lanes>, lower_fields.size()>;

    int first_place = 0;
    ForEachLowerField<std::int32_t> place_after{};
    ForEachLowerField<float> penalty{};  ///< 0 where the field is open, else `impossible`.
};

/// The batches of a row, in an order in which each needs only earlier ones.
std::vector<Batch> plan_batches(const ValueTable& table, int lanes);

/// The entries that score something, for each full pool.
class Scorings {
public:
    struct Scoring {
        int future = 0;
        float points = 0;
    };

    Scorings() = default;

    /// With `only_doubles`, those after a first throw that beat the usual ones.
    Scorings(const rules::ScoringRules& rules, rules::FieldSet fields, bool only_doubles);

    std::span<const Scoring> of(int pool) const { return {all_.data() + ends_[pool - 1], all_.data() + ends_[pool]}; }

private:
    std::vector<Scoring> all_;
    std::array<std::uint16_t, pool_count> ends_{};
};

/// Where an entry in the upper section leads from a row.
struct UpperStep {
    int future = 0;
    std::size_t row = 0;
    float upper_bonus = 0;  ///< If this entry earns it.
    bool is_zero = false;
};

std::vector<UpperStep> plan_upper_steps(const ValueTable& table, const ColumnState& upper);

/// One row to solve, for several levels at once.
struct RowTask {
    std::size_t row = 0;
    std::span<const Batch> batches;
    std::span<const UpperStep> upper_steps;
    const Scorings* scorings = nullptr;
    const Scorings* doubles = nullptr;
    std::span<float* const> levels;  ///< From level 0 on.
    int solved_levels = 0;           ///< These are only read.
};

}  // namespace pasch::coach
