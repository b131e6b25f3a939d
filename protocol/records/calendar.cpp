#include "protocol/records/calendar.hpp"

#include <ctime>

#include <date/date.h>

namespace pasch::protocol {

std::chrono::seconds offset_from_utc(Time time) {
    const std::time_t seconds = std::chrono::floor<std::chrono::seconds>(time).time_since_epoch().count();
    std::tm parts{};
    localtime_r(&seconds, &parts);
    return std::chrono::seconds(parts.tm_gmtoff);
}

Day local_day(Time time) {
    return std::chrono::floor<std::chrono::days>(time + offset_from_utc(time));
}

Time end_of(Day day) {
    // mktime carries the days over into months and years, and finds out whether it is summer time.
    std::tm parts{};
    parts.tm_year = 70;
    parts.tm_mday = static_cast<int>(day.time_since_epoch().count()) + 2;
    parts.tm_isdst = -1;
    return Time(std::chrono::seconds(std::mktime(&parts)));
}

std::string iso_date(Day day) {
    return date::format("%F", day);
}

}  // namespace pasch::protocol
