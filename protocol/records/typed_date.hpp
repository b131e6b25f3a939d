#pragma once

#include <optional>
#include <string_view>

#include "protocol/records/calendar.hpp"

namespace pasch::protocol {

/// The days that a cell can mean. They differ only for one such as `01/07/2024`.
struct TypedDate {
    std::optional<Day> day_first{};
    std::optional<Day> month_first{};

    explicit operator bool() const { return day_first || month_first; }
};

/// In figures, or with a month's name in any of the languages. A weekday before it and a time after it are ignored.
TypedDate read_date(std::string_view cell);

}  // namespace pasch::protocol
