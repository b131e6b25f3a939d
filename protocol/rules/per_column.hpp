#pragma once

#include <array>
#include <initializer_list>

namespace pasch::rules {

inline constexpr int most_columns = 6;

/// A house rule that is a list with a value for each column. Columns past its end have `Usual`.
template <typename Value, Value Usual>
class PerColumn {
public:
    constexpr PerColumn() = default;

    constexpr PerColumn(std::initializer_list<Value> values) {
        for (const Value value : values)
            push_back(value);
    }

    constexpr Value operator[](int column) const { return column < size_ ? values_[column] : Usual; }

    constexpr void push_back(Value value) { values_.at(size_++) = value; }
    constexpr auto begin() const { return values_.begin(); }
    constexpr auto end() const { return values_.begin() + size_; }

    /// The shortest list that means the same for a sheet with that many columns.
    constexpr PerColumn trimmed_to(int columns) const {
        while (columns > 0 && (*this)[columns - 1] == Usual)
            --columns;
        PerColumn trimmed;
        for (int column = 0; column < columns; ++column)
            trimmed.push_back(values_[column]);
        return trimmed;
    }

    bool operator==(const PerColumn&) const = default;

private:
    std::array<Value, most_columns> values_{};
    int size_ = 0;
};

}  // namespace pasch::rules
