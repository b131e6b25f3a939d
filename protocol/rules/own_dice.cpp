#include "protocol/rules/own_dice.hpp"

#include <algorithm>
#include <vector>

namespace pasch::rules {
namespace {

constexpr int later_throw = 2;

Dice five_of(int face) {
    return {face, face, face, face, face};
}

/// One of each, whatever the order of its faces. What these bring does not depend on what their column holds.
const std::vector<Dice>& throws_of_mixed_faces() {
    static const std::vector<Dice> all = [] {
        std::vector<Dice> found;
        for (Dice dice = five_of(1); dice != five_of(face_count);) {
            if (dice.front() != dice.back()) found.push_back(dice);
            auto* const raised = std::ranges::find(dice, face_count) - 1;
            std::fill(raised, dice.end(), *raised + 1);
        }
        return found;
    }();
    return all;
}

std::vector<Entry> entries_in(const ScoringRules& rules, const Vacancies& column, Field field, int throws,
                              bool only_five_alike) {
    std::vector<Entry> entries;
    if (!only_five_alike && next_fields(column.order, column.open).contains(field)) {
        for (const Dice& dice : throws_of_mixed_faces())
            entries.push_back(entry_for(rules, field, dice, throws));
    }
    for (int face = 1; face <= face_count; ++face) {
        const Offers offers = offers_for(rules, column, five_of(face), throws);
        if (offers.fields.contains(field)) entries.push_back(offers[field]);
    }
    return entries;
}

}  // namespace

std::optional<Entry> entry_claimed(const ScoringRules& rules, const Vacancies& column, Field field,
                                   const Claim& claim) {
    for (const int throws : {later_throw, 1}) {
        if (throws == 1 && claim.bonus_throws > 0) break;
        for (const Entry& entry : entries_in(rules, column, field, throws, claim.five_alike)) {
            if (entry.points == claim.points && claim.is_double.value_or(entry.is_double) == entry.is_double)
                return entry;
        }
    }
    return std::nullopt;
}

Values values_of_five_alike(const ScoringRules& rules, const Vacancies& column) {
    Values values;
    for (int face = 1; face <= face_count; ++face) {
        for (const int throws : {1, later_throw}) {
            const Offers offers = offers_for(rules, column, five_of(face), throws);
            for (const Field field : offers.fields)
                values[index_of(field)].insert(offers[field].points);
        }
    }
    return values;
}

PossibleValues possible_values(const ScoringRules& rules) {
    PossibleValues values;
    for (const Field field : rules.fields) {
        const int index = index_of(field);
        for (const int throws : {1, later_throw}) {
            for (const Entry& entry : entries_in(rules, {rules.fields}, field, throws, /*only_five_alike=*/false))
                (entry.is_double ? values.doubles : values.plain)[index].insert(entry.points);
        }
        // A joker's worth depends on whether its own upper field is open.
        for (const FieldSet others : {FieldSet{}, rules.fields & upper_fields})
            values.five_alike[index].merge(values_of_five_alike(rules, {others | FieldSet{field}})[index]);
    }
    return values;
}

}  // namespace pasch::rules
