#include "coach/solver/layout.hpp"

#include <algorithm>
#include <tuple>

namespace pasch::coach {

Layout::Layout(const rules::ScoringRules& rules, rules::FieldOrder order, std::size_t offset)
    : order_(order), offset_(offset), upper_states_(rules, order) {
    const rules::FieldSet in_play = rules.fields & lower_fields;
    for (std::uint32_t bits = 0; bits < 1U << lower_fields.size(); ++bits) {
        const auto open = rules::FieldSet::from_bits(bits << rules::upper_fields.size());
        if (!follows_order(order, in_play, open)) continue;
        lower_states_.push_back({open});
        const bool may_earn_extras =
            rules.extra_five_bonus > 0 && (in_play - open).contains(rules::Field::five_of_a_kind);
        if (may_earn_extras) lower_states_.push_back({.open = open, .five_scored = true});
    }
    std::ranges::sort(lower_states_, {}, [](const ColumnState& state) {
        return std::tuple(state.open.size(), state.open, state.five_scored);
    });

    std::uint16_t place = 0;
    for (const ColumnState& state : lower_states_) {
        places_[key_of(state)] = place;
        // Unless the same fields with five scored come next, that makes no difference.
        places_[key_of({.open = state.open, .five_scored = true})] = place++;
    }
}

}  // namespace pasch::coach
