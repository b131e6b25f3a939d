#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "protocol/wire/names.hpp"

namespace pasch::net {

/// What `/metrics` shows. The text is written here because Debian has no static prometheus-cpp.
class Metrics {
public:
    struct Gauges {
        std::int64_t rooms = 0;
        std::int64_t rooms_in_memory = 0;
        std::int64_t connections = 0;
        std::optional<std::int64_t> backup_age_seconds{};
        bool is_backup_failing = false;
    };

    void count_refusal(protocol::ErrorCode code) { ++refusals_.at(static_cast<std::size_t>(code)); }

    /// These two may be called from any thread.
    void count_moves(std::size_t moves) { moves_ += moves; }
    void count_commit(std::chrono::duration<double> time);

    /// In Prometheus' text format.
    std::string text(const Gauges& gauges) const;

private:
    static constexpr std::array commit_bounds_seconds{0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.5, 2.0};

    std::array<std::uint64_t, protocol::names<protocol::ErrorCode>.size()> refusals_{};
    std::atomic<std::uint64_t> moves_ = 0;
    std::array<std::atomic<std::uint64_t>, commit_bounds_seconds.size() + 1> commits_{};
    std::atomic<double> commit_seconds_ = 0;
};

}  // namespace pasch::net
