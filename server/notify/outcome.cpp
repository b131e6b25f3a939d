#include "notify/outcome.hpp"

#include <algorithm>
#include <charconv>
#include <ctime>

namespace pasch::notify {
namespace {

/// The header holds seconds or a date. Anything else asks for no wait.
std::chrono::seconds wait_asked_by(const std::string& header, std::chrono::sys_seconds now) {
    constexpr std::int64_t longest = 3600;
    std::int64_t seconds = 0;
    std::tm date{};
    if (strptime(header.c_str(), "%a, %d %b %Y %H:%M:%S GMT", &date) != nullptr) {
        seconds = timegm(&date) - now.time_since_epoch().count();
    } else {
        std::from_chars(header.data(), header.data() + header.size(), seconds);
    }
    return std::chrono::seconds(std::clamp<std::int64_t>(seconds, 0, longest));
}

Verdict verdict_on(int status, protocol::Channel channel) {
    if (status >= 200 && status < 300) return Verdict::delivered;
    if (status == 429) return Verdict::throttled;
    if (status == 0 || status == 408 || status >= 500) return Verdict::failed;

    // A topic of ntfy cannot end. There, 404 means that the operator's address is wrong.
    const bool is_gone = channel == protocol::Channel::push && (status == 404 || status == 410);
    return is_gone ? Verdict::gone : Verdict::refused;
}

}  // namespace

Outcome outcome_of(const Answer& answer, protocol::Channel channel, std::chrono::sys_seconds now) {
    return {verdict_on(answer.status, channel), wait_asked_by(answer.retry_after, now)};
}

}  // namespace pasch::notify
