#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "coach/solver/pools.hpp"
#include "coach/solver/value_table.hpp"

// All that the solver's inner loops need to know about the rules, worked out once and laid out flat.

namespace pasch::coach {

inline constexpr int most_lanes = Layout::padding;

/// Stands for an entry that is not possible. It is finite, so that it can be added to.
inline constexpr float impossible = -1e9F;

/// A future is the state to which an entry leads. They are numbered: first one for each lower field, then one for a
/// Five of a kind with points, then one for each upper field and number of dice that score there.
inline constexpr int future_of_scored_five = lower_fields.size();
inline constexpr int future_count = future_of_scored_five + 1 + rules::face_count * (rules::dice_count + 1);

constexpr int future_of(rules::Field field, int points = 0) {
    if (field == rules::Field::five_of_a_kind && points > 0) return future_of_scored_five;
    if (lower_fields.contains(field)) return index_of(field) - rules::upper_fields.size();
    return future_of_scored_five + 1 + index_of(field) * (rules::dice_count + 1) + points / face_of(field);
}

/// Places of a row that are solved side by side. They have equally many open fields, so none depends on another.
struct Batch {
    template <typename Lane>
    using ForEachLowerFuture = std::array<std::array<Lane, most_lanes>, future_of_scored_five + 1>;

    int first_place = 0;
    ForEachLowerFuture<std::int32_t> place_after{};
    ForEachLowerFuture<float> penalty{};            ///< 0 where the field is open, else `impossible`.
    std::array<float, most_lanes> extra{};          ///< What five alike earn besides their entry.
    std::array<float, most_lanes> joker_penalty{};  ///< 0 where five alike are a joker, else `impossible`.
};

/// The batches of a row of free columns, in an order in which each needs only earlier ones.
std::vector<Batch> plan_batches(const rules::ScoringRules& rules, const Layout& layout, int lanes);

/// The entries that score something, for each full pool.
class Scorings {
public:
    struct Scoring {
        int future = 0;
        float points = 0;
    };

    Scorings() = default;

    /// With `only_doubles`, it lists the doubled entries of a first throw instead, except those that `FiveAlike` has.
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

std::vector<UpperStep> plan_upper_steps(const rules::ScoringRules& rules, const Layout& layout,
                                        const ColumnState& upper);

/// What five alike can do in a row, under rules that make that depend on the column.
struct FiveAlike {
    Pool pool = 0;
    std::vector<Scorings::Scoring> doubles{};
    std::vector<Scorings::Scoring> as_joker{};  ///< With all lower fields open, and only those that it may take.
    bool is_paid_anywhere = true;
    std::vector<Scorings::Scoring> paid{};  ///< Otherwise the entry that earns the extra, if its field is open.
};

/// One for each face; none if the rules have neither a joker nor a bonus for another five alike.
std::vector<FiveAlike> plan_five_alike(const rules::ScoringRules& rules, rules::FieldSet open_upper);

/// One row to solve, for several levels at once.
struct RowTask {
    std::size_t row = 0;
    std::span<const Batch> batches;
    std::span<const UpperStep> upper_steps;
    const Scorings* scorings = nullptr;
    const Scorings* doubles = nullptr;
    std::span<const FiveAlike> five_alike;
    bool is_joker_forced = false;
    std::span<float* const> levels;  ///< From level 0 on.
    int solved_levels = 0;           ///< These are only read.
    DetailDraft* details = nullptr;  ///< If set, the details are solved instead. All levels have to be solved.
};

}  // namespace pasch::coach
