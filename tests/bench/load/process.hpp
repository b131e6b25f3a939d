#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include <sys/types.h>

namespace pasch::bench {

using Seconds = std::chrono::duration<double>;

/// A child process without output. It is ended when this is destroyed, and when the benchmark dies.
class Process {
public:
    explicit Process(std::vector<std::string> command);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// Throws if it has failed.
    bool has_finished();

    /// Of all its threads, in user space and in the kernel.
    Seconds cpu_time() const;
    double resident_mb() const;
    std::int64_t bytes_written_to_disk() const;

private:
    std::int64_t figure_in(const std::string& file, const std::string& label) const;

    pid_t id_;
    bool has_finished_ = false;
};

}  // namespace pasch::bench
