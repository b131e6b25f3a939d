#include "coach/solver/plan.hpp"

#include "protocol/rules/scoring.hpp"

namespace pasch::coach {

namespace {

bool treats_five_alike_apart(const rules::ScoringRules& rules) {
    return rules.joker != rules::Joker::none || rules.extra_five_bonus > 0;
}

void plan_lane(Batch& batch, int lane, const ColumnState& state, const rules::ScoringRules& rules,
               const Layout& layout) {
    const auto allow = [&](rules::Field field, int points) {
        batch.place_after[future_of(field, points)][lane] = layout.place_of(state.after(field, points));
        batch.penalty[future_of(field, points)][lane] = 0;
    };
    for (const rules::Field field : state.open)
        allow(field, 0);
    if (state.open.contains(rules::Field::five_of_a_kind)) allow(rules::Field::five_of_a_kind, 1);
    batch.extra[lane] = static_cast<float>(state.five_scored ? rules.extra_five_bonus : 0);
    batch.joker_penalty[lane] = takes_jokers(rules, state.open) ? 0 : impossible;
}

}  // namespace

std::vector<Batch> plan_batches(const rules::ScoringRules& rules, const Layout& layout, int lanes) {
    const std::span<const ColumnState> states = layout.lower_states();
    std::vector<Batch> batches;
    for (int place = 0; place < std::ssize(states); ++place) {
        const ColumnState& state = states[place];
        if (place == 0 || place == batches.back().first_place + lanes ||
            state.open.size() != states[place - 1].open.size()) {
            batches.push_back({.first_place = place});
            for (auto& penalties : batches.back().penalty)
                penalties.fill(impossible);
        }
        plan_lane(batches.back(), place - batches.back().first_place, state, rules, layout);
    }
    return batches;
}

Scorings::Scorings(const rules::ScoringRules& rules, rules::FieldSet fields, bool only_doubles) {
    const int throws = only_doubles ? 1 : rules::regular_throws;
    for (int pool = first_full_pool; pool < pool_count; ++pool) {
        const bool is_planned_apart =
            only_doubles && pools().distinct_faces[pool] == 1 && treats_five_alike_apart(rules);
        for (const rules::Field field : is_planned_apart ? rules::FieldSet{} : fields) {
            const auto [points, is_double, extra] = rules::entry_for(rules, field, pools().faces[pool], throws);
            if (points == 0 || is_double != only_doubles) continue;
            all_.push_back({future_of(field, points), static_cast<float>(points)});
        }
        ends_[pool] = static_cast<std::uint16_t>(all_.size());
    }
}

std::vector<UpperStep> plan_upper_steps(const rules::ScoringRules& rules, const Layout& layout,
                                        const ColumnState& upper) {
    std::vector<UpperStep> steps;
    for (const rules::Field field : upper.open) {
        for (int points = 0; points <= rules::dice_count * face_of(field); points += face_of(field)) {
            const ColumnState after = upper.after(field, points);
            const auto bonus = static_cast<float>(upper_bonus_between(rules, upper, after));
            steps.push_back({future_of(field, points), layout.row_of(after), bonus, points == 0});
        }
    }
    return steps;
}

std::vector<FiveAlike> plan_five_alike(const rules::ScoringRules& rules, rules::FieldSet open_upper) {
    std::vector<FiveAlike> plans;
    if (!treats_five_alike_apart(rules)) return plans;
    const rules::FieldSet open = open_upper | (rules.fields & lower_fields);
    const auto scoring = [](rules::Field field, const rules::Entry& entry) {
        return Scorings::Scoring{future_of(field, entry.points), static_cast<float>(entry.points)};
    };

    for (int face = 1; face <= rules::face_count; ++face) {
        const rules::Dice dice{face, face, face, face, face};
        FiveAlike& plan = plans.emplace_back(pool_of(dice));
        const rules::Offers plain = offers_for(rules, {open}, dice, /*throws=*/1);
        for (const rules::Field field : plain.fields) {
            if (plain[field].is_double) plan.doubles.push_back(scoring(field, plain[field]));
        }
        const rules::Offers joker = offers_for(rules, {open - rules::FieldSet{rules::Field::five_of_a_kind}}, dice, 2);
        for (const rules::Field field : joker.fields)
            plan.as_joker.push_back(scoring(field, joker[field]));
        const rules::Field own = rules::upper_field_of(face);
        plan.is_paid_anywhere = rules.extra_five_paid == rules::ExtraFivePaid::anywhere;
        if (!plan.is_paid_anywhere && plain.fields.contains(own)) plan.paid.push_back(scoring(own, plain[own]));
    }
    return plans;
}

}  // namespace pasch::coach
