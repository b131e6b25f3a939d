#include "protocol/rules/offers.hpp"

#include <algorithm>

namespace pasch::rules {
namespace {

Offers joker_offers(const ScoringRules& rules, const Vacancies& column, const Dice& dice) {
    const Field own = upper_field_of(dice.front());
    const bool is_forced = rules.joker == Joker::forced;
    Offers offers{next_fields(column.order, column.open)};
    if (is_forced && offers.fields.contains(own)) {
        offers.fields = {own};
    } else if (is_forced && !(offers.fields & lower_fields).empty()) {
        offers.fields = offers.fields & lower_fields;
    }

    const bool fits_everywhere = is_forced || !column.open.contains(own);
    for (const Field field : offers.fields) {
        if (!fits_everywhere && !fits(rules, field, dice)) continue;
        offers.entries[index_of(field)].points = row_of(field).scorer(rules, field, dice);
    }
    return offers;
}

Offers plain_offers(const ScoringRules& rules, const Vacancies& column, const Dice& dice, int throws) {
    Offers offers{next_fields(column.order, column.open)};
    for (const Field field : offers.fields)
        offers.entries[index_of(field)] = entry_for(rules, field, dice, throws);
    return offers;
}

}  // namespace

FieldSet next_fields(FieldOrder order, FieldSet open) {
    if (order == FieldOrder::free || open.empty()) return open;
    const std::vector<Field> ordered = in_sheet_order(open);
    return {order == FieldOrder::down ? ordered.front() : ordered.back()};
}

bool follows_order(FieldOrder order, FieldSet fields, FieldSet open) {
    while (fields.size() > open.size() && order != FieldOrder::free)
        fields = fields - next_fields(order, fields);
    return (open - fields).empty();
}

bool takes_jokers(const ScoringRules& rules, FieldSet open) {
    return rules.joker != Joker::none && (rules.fields - open).contains(Field::five_of_a_kind);
}

Offers offers_for(const ScoringRules& rules, const Vacancies& column, const Dice& dice, int throws) {
    const bool is_five_alike = fit::five_alike(rules, dice);
    const bool is_joker = is_five_alike && takes_jokers(rules, column.open);
    Offers offers = is_joker ? joker_offers(rules, column, dice) : plain_offers(rules, column, dice, throws);
    if (!is_five_alike || !column.five_scored) return offers;
    const bool pays_anywhere = rules.extra_five_paid == ExtraFivePaid::anywhere;
    for (const Field field : pays_anywhere ? offers.fields : offers.fields& FieldSet{upper_field_of(dice.front())})
        offers.entries[index_of(field)].extra = rules.extra_five_bonus;
    return offers;
}

bool offers_depend_on_column(const HouseRules& rules) {
    const bool has_order = !std::ranges::empty(rules.field_orders.trimmed_to(rules.columns));
    return has_order || rules.scoring.joker != Joker::none || rules.scoring.extra_five_bonus > 0;
}

}  // namespace pasch::rules
