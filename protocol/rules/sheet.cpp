#include "protocol/rules/sheet.hpp"

#include "protocol/rules/scoring.hpp"

namespace pasch::rules {

int Column::total(const ScoringRules& rules) const {
    return upper() + upper_bonus_for(rules, upper()) + lower();
}

void Column::fill(Field field, int points) {
    filled_.insert(field);
    points_[index_of(field)] = points;
}

void Column::reopen(Field field) {
    filled_.erase(field);
    points_[index_of(field)] = 0;
}

int Column::sum_of(FieldSet fields) const {
    int sum = 0;
    for (const Field field : fields)
        sum += points(field);
    return sum;
}

int total(const ScoringRules& rules, const Sheet& sheet) {
    int sum = 0;
    for (const Column& column : sheet)
        sum += column.total(rules);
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

FieldSet writable_fields(const HouseRules& rules, const Sheet& sheet) {
    FieldSet fields;
    for (const int column : writable_columns(rules, sheet))
        fields = fields | sheet[column].open(rules.scoring);
    return fields;
}

}  // namespace pasch::rules
