#pragma once

#include <filesystem>

namespace pasch::bench {

/// Tells from outside whether SQLite is copying a database's log into it, by reading the log's index.
class CheckpointProbe {
public:
    explicit CheckpointProbe(const std::filesystem::path& database);
    CheckpointProbe(const CheckpointProbe&) = delete;
    CheckpointProbe& operator=(const CheckpointProbe&) = delete;
    ~CheckpointProbe();

    bool is_running() const;

private:
    int index_;
};

}  // namespace pasch::bench
