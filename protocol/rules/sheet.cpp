#include "protocol/rules/sheet.hpp"

#include <numeric>

namespace pasch::rules {

int Column::extra() const {
    return std::accumulate(extras_.begin(), extras_.end(), 0);
}

int Column::total(const ScoringRules& rules) const {
    return upper() + upper_bonus_for(rules, upper()) + lower() + extra();
}

void Column::fill(Field field, int points, int extra) {
    filled_.insert(field);
    points_[index_of(field)] = points;
    extras_[index_of(field)] = extra;
}

void Column::reopen(Field field) {
    filled_.erase(field);
    points_[index_of(field)] = 0;
    extras_[index_of(field)] = 0;
}

int Column::sum_of(FieldSet fields) const {
    int sum = 0;
    for (const Field field : fields)
        sum += points(field);
    return sum;
}

int total(const HouseRules& rules, const Sheet& sheet) {
    int sum = 0;
    for (int column = 0; column < std::ssize(sheet); ++column)
        sum += rules.column_factors[column] * sheet[column].total(rules.scoring);
    return sum;
}

int turns_left(const ScoringRules& rules, const Sheet& sheet) {
    int count = 0;
    for (const Column& column : sheet)
        count += column.open(rules).size();
    return count;
}

ColumnSet writable_columns(const HouseRules& rules, const Sheet& sheet) {
    ColumnSet columns;
    for (int column = 0; column < rules.columns; ++column) {
        if (sheet[column].open(rules.scoring).empty()) continue;
        columns.insert(column);
        if (rules.column_order == ColumnOrder::one_by_one) break;
    }
    return columns;
}

Vacancies vacancies_in(const HouseRules& rules, const Sheet& sheet, int column) {
    const bool five_scored = sheet[column].points(Field::five_of_a_kind) > 0;
    return {sheet[column].open(rules.scoring), five_scored, rules.field_orders[column]};
}

}  // namespace pasch::rules
