#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace pasch::protocol {

using Day = std::chrono::sys_days;

/// The days that a cell can mean. They differ only for one such as `01/07/2024`.
struct TypedDate {
    std::optional<Day> day_first{};
    std::optional<Day> month_first{};

    explicit operator bool() const { return day_first || month_first; }
};

/// In figures, or with a month's name in any of the languages. A weekday before it and a time after it are ignored.
TypedDate read_date(std::string_view cell);

/// As `2024-01-07`.
std::string iso_date(Day day);

}  // namespace pasch::protocol
