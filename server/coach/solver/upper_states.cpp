#include "coach/solver/upper_states.hpp"

#include <algorithm>

namespace pasch::coach {

std::bitset<highest_upper_sum + 1> possible_sums(rules::FieldSet upper) {
    std::bitset<highest_upper_sum + 1> sums(1);
    for (const rules::Field field : upper) {
        for (int die = 0; die < rules::dice_count; ++die)
            sums |= sums << rules::face_of(field);
    }
    return sums;
}

UpperStates::UpperStates(const rules::ScoringRules& rules, rules::FieldOrder order) {
    for (std::uint32_t bits = 0; bits <= rules::upper_fields.bits(); ++bits) {
        const auto open = rules::FieldSet::from_bits(bits);
        if (follows_order(order, rules.fields & rules::upper_fields, open)) add_states(rules, open);
    }
}

void UpperStates::add_states(const rules::ScoringRules& rules, rules::FieldSet open) {
    auto& state_by_sum = states_[open.bits()];
    state_by_sum.fill(static_cast<std::uint16_t>(size()));
    examples_.push_back({open, highest_upper_sum});
    if (rules.upper_bonus == 0) return;

    const auto so_far = possible_sums((rules.fields & rules::upper_fields) - open);
    const auto to_come = possible_sums(open);
    int needed_before = 0;
    for (int sum = 0; sum < rules.upper_threshold; ++sum) {
        int needed = rules.upper_threshold - sum;
        if (!so_far[sum] || (to_come >> needed).none()) continue;
        while (!to_come[needed])
            ++needed;
        if (needed != needed_before) examples_.push_back({open, sum});
        needed_before = needed;
        state_by_sum[sum] = static_cast<std::uint16_t>(size() - 1);
    }
}

int UpperStates::state_of(const ColumnState& column) const {
    return states_[(column.open & rules::upper_fields).bits()][std::min(column.upper, highest_upper_sum)];
}

}  // namespace pasch::coach
