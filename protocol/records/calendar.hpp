#pragma once

#include <chrono>
#include <string>

#include "protocol/wire/basics.hpp"

// Days and seasons are those of this machine's time zone.

namespace pasch::protocol {

using Day = std::chrono::sys_days;

std::chrono::seconds offset_from_utc(Time time);
Day local_day(Time time);

/// The first moment of the day after.
Time end_of(Day day);

/// As `2024-01-07`.
std::string iso_date(Day day);

}  // namespace pasch::protocol
