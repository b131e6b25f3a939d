#include "protocol/wire/view.hpp"

#include <algorithm>

#include "protocol/rules/own_dice.hpp"
#include "protocol/wire/json_reader.hpp"

namespace pasch::protocol {
namespace {

void add_options(auto& view, const rules::Offers& offers, rules::FieldSet fields) {
    view.options.reserve(rules::field_count);
    for (const rules::Field field : fields) {
        view.options.emplace_back(field, offers[field].points);
        if (offers[field].is_double) view.doubles.insert(field);
    }
}

FieldValues listed(const rules::Values& values) {
    FieldValues lists;
    for (const rules::Field field : rules::FieldSet::all()) {
        const std::set<int>& points = values[index_of(field)];
        if (!points.empty()) lists.emplace_back(field, std::vector(points.begin(), points.end()));
    }
    return lists;
}

}  // namespace

WritableValues writable_values(const rules::ScoringRules& rules) {
    const auto [plain, doubles, five_alike] = rules::possible_values(rules);
    const bool counts_further_fives = rules.joker != rules::Joker::none || rules.extra_five_bonus > 0;
    return {listed(plain), listed(doubles), counts_further_fives ? listed(five_alike) : FieldValues{}};
}

void add_next_fields(SheetView& view, const rules::HouseRules& rules, const rules::Sheet& sheet) {
    for (const int column : writable_columns(rules, sheet))
        view.columns[column].next = next_fields(rules.field_orders[column], sheet[column].open(rules.scoring));
}

/// Five alike are left to their column, where a forced joker may keep them out of a field.
void add_values(TurnView& view, const rules::HouseRules& rules, const rules::Sheet& sheet, const WritableValues& all) {
    rules::Values values;
    for (const int column : writable_columns(rules, sheet)) {
        const rules::Vacancies vacancies = vacancies_in(rules, sheet, column);
        const rules::Values of_five_alike = values_of_five_alike(rules.scoring, vacancies);
        for (const rules::Field field : next_fields(vacancies.order, vacancies.open)) {
            std::set<int>& points = values[index_of(field)];
            if (!points.empty()) continue;
            points = of_five_alike[index_of(field)];
            const bool may_be_joker = takes_jokers(rules.scoring, vacancies.open);
            for (const FieldValues* const kind : {&all.plain, &all.doubles}) {
                const std::vector<int>* const usual = find_entry(*kind, field);
                for (const int value : usual == nullptr ? std::vector<int>{} : *usual) {
                    if (!may_be_joker || entry_claimed(rules.scoring, vacancies, field, {value})) points.insert(value);
                }
            }
        }
    }
    view.values = listed(values);
}

SheetView sheet_view(const rules::Sheet& sheet, std::span<const rules::WrittenEntry> written, int total,
                     const rules::ScoringRules& rules) {
    SheetView view{.total = total};
    view.columns.reserve(sheet.size());
    for (const rules::Column& column : sheet) {
        FieldPoints& fields = view.columns.emplace_back(sums_of(column, rules)).fields;
        fields.reserve(column.filled().size());
        for (const rules::Field field : column.filled())
            fields.emplace_back(field, column.points(field));
    }
    for (const rules::WrittenEntry& each : written) {
        view.columns[each.column].written.emplace_back(
            each.field, WrittenView{each.entry.is_double, each.entry.extra, each.bonus_throws});
    }
    return view;
}

void check_json(const JsonReader& json, const TurnView& turn) {
    if (!turn.dice.empty() && turn.dice.size() != rules::dice_count) json["dice"].complain("takes five faces");
}

void add_offers(TurnView& view, const rules::HouseRules& rules, const rules::Sheet& sheet, const rules::Turn& turn) {
    view.columns = writable_columns(rules, sheet);
    if (turn.throws == 0 || turn.awaits != rules::Awaits::move) return;

    const bool lists_cells = offers_depend_on_column(rules);
    rules::FieldSet open_before;
    for (const int column : view.columns) {
        const rules::Vacancies vacancies = vacancies_in(rules, sheet, column);
        if (!lists_cells && (vacancies.open - open_before).empty()) continue;
        const rules::Offers offers = offers_for(rules.scoring, vacancies, turn.dice, turn.throws);
        add_options(view, offers, offers.fields - open_before);
        open_before = open_before | vacancies.open;
        if (!lists_cells) continue;
        ColumnOffers& cells = view.cells.emplace_back(column);
        for (const rules::Field field : offers.fields) {
            if (offers[field].extra == 0) continue;
            cells.extra = offers[field].extra;
            if (rules.scoring.extra_five_paid == rules::ExtraFivePaid::upper) cells.extra_in = field;
        }
        add_options(cells, offers, offers.fields);
    }
    std::ranges::sort(view.options);  // A program that takes the first of equal options then always takes the same.
}

}  // namespace pasch::protocol
