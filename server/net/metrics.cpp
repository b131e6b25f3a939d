#include "net/metrics.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace pasch::net {
namespace {

std::string heading(std::string_view name, std::string_view type, std::string_view help) {
    return fmt::format("# HELP {0} {2}\n# TYPE {0} {1}\n", name, type, help);
}

std::string single(std::string_view name, std::string_view type, std::string_view help, std::integral auto value) {
    return fmt::format("{}{} {}\n", heading(name, type, help), name, value);
}

}  // namespace

void Metrics::count_commit(std::chrono::duration<double> time) {
    ++commits_.at(std::ranges::lower_bound(commit_bounds_seconds, time.count()) - commit_bounds_seconds.begin());
    commit_seconds_ += time.count();
}

std::string Metrics::text(const Gauges& gauges) const {
    std::string text = single("pasch_rooms", "gauge", "Rooms in the database.", gauges.rooms);
    text += single("pasch_rooms_in_memory", "gauge", "Rooms in use or used lately.", gauges.rooms_in_memory);
    text += single("pasch_connections", "gauge", "Open connections.", gauges.connections);
    text +=
        single("pasch_backup_failing", "gauge", "1 if the latest attempt failed.", gauges.is_backup_failing ? 1 : 0);
    if (gauges.backup_age_seconds) {
        text +=
            single("pasch_backup_age_seconds", "gauge", "Time since the latest backup.", *gauges.backup_age_seconds);
    }
    text += single("pasch_moves_total", "counter", "Moves stored.", moves_.load());

    text += heading("pasch_refusals_total", "counter", "Messages and requests refused.");
    for (std::size_t code = 0; code < refusals_.size(); ++code) {
        const std::string_view name = protocol::names<protocol::ErrorCode>.at(code);
        text += fmt::format("pasch_refusals_total{{code=\"{}\"}} {}\n", name, refusals_.at(code));
    }

    text += heading("pasch_commit_seconds", "histogram", "Time to write a group of changes to the disk.");
    std::uint64_t so_far = 0;
    for (std::size_t bucket = 0; bucket < commits_.size(); ++bucket) {
        so_far += commits_.at(bucket);
        const bool is_last = bucket == commit_bounds_seconds.size();
        const std::string bound = is_last ? "+Inf" : fmt::to_string(commit_bounds_seconds.at(bucket));
        text += fmt::format("pasch_commit_seconds_bucket{{le=\"{}\"}} {}\n", bound, so_far);
    }
    return text +
           fmt::format("pasch_commit_seconds_sum {}\npasch_commit_seconds_count {}\n", commit_seconds_.load(), so_far);
}

}  // namespace pasch::net
