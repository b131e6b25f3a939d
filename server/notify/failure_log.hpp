#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <set>
#include <string>

namespace pasch::notify {

/// Keeps failures from flooding the log: each service gets three lines a minute, and no reason twice.
class FailureLog {
public:
    /// The line to log, if any. Neither argument may hold an endpoint, a topic or anything that a user wrote.
    std::optional<std::string> note(const std::string& service, const std::string& reason,
                                    std::chrono::steady_clock::time_point now);

private:
    struct Tally {
        std::chrono::steady_clock::time_point minute_ends;
        std::set<std::string> reasons;  ///< Those logged in this minute.
        int unlogged = 0;
    };

    std::map<std::string, Tally> by_service_;
};

}  // namespace pasch::notify
