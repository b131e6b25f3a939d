#include "coach/solver/plan.hpp"

#include "protocol/rules/scoring.hpp"

namespace pasch::coach {

std::vector<Batch> plan_batches(const ValueTable& table, int lanes) {
    const std::span<const rules::FieldSet> sets = table.lower_sets();
    std::vector<Batch> batches;
    for (int place = 0; place < std::ssize(sets); ++place) {
        const rules::FieldSet open = sets[place];
        if (place == 0 || place == batches.back().first_place + lanes || open.size() != sets[place - 1].size()) {
            batches.push_back({.first_place = place});
            for (auto& penalties : batches.back().penalty)
                penalties.fill(impossible);
        }
        Batch& batch = batches.back();
        const int lane = place - batch.first_place;
        for (const rules::Field field : open) {
            batch.place_after[future_of(field)][lane] = table.place_of(open - rules::FieldSet{field});
            batch.penalty[future_of(field)][lane] = 0;
        }
    }
    return batches;
}

Scorings::Scorings(const rules::ScoringRules& rules, rules::FieldSet fields, bool only_doubles) {
    const int throws = only_doubles ? 1 : rules::regular_throws;
    for (int pool = first_full_pool; pool < pool_count; ++pool) {
        for (const rules::Field field : fields) {
            const auto [points, is_double] = rules::entry_for(rules, field, pools().faces[pool], throws);
            if (points == 0 || is_double != only_doubles) continue;
            all_.push_back({future_of(field, counting_dice(field, points)), static_cast<float>(points)});
        }
        ends_[pool] = static_cast<std::uint16_t>(all_.size());
    }
}

std::vector<UpperStep> plan_upper_steps(const ValueTable& table, const ColumnState& upper) {
    std::vector<UpperStep> steps;
    for (const rules::Field field : upper.open) {
        for (int dice = 0; dice <= rules::dice_count; ++dice) {
            const ColumnState after = upper.after(field, dice);
            const auto bonus = static_cast<float>(upper_bonus_between(table.rules(), upper, after));
            steps.push_back({future_of(field, dice), table.row_of(after), bonus, dice == 0});
        }
    }
    return steps;
}

}  // namespace pasch::coach
