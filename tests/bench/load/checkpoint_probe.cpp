#include "checkpoint_probe.hpp"

#include <array>
#include <cstdint>
#include <stdexcept>

#include <fcntl.h>
#include <unistd.h>

namespace pasch::bench {
namespace {

/// The part of the index that starts at byte 96; see https://sqlite.org/walformat.html.
struct CheckpointInfo {
    std::uint32_t frames_copied;
    std::array<std::uint32_t, 7> read_marks_and_locks;
    std::uint32_t frames_attempted;
};

constexpr off_t checkpoint_info_at = 96;

}  // namespace

CheckpointProbe::CheckpointProbe(const std::filesystem::path& database)
    : index_(open((database.string() + "-shm").c_str(), O_RDONLY | O_CLOEXEC)) {}

CheckpointProbe::~CheckpointProbe() {
    close(index_);
}

bool CheckpointProbe::is_running() const {
    CheckpointInfo info{};
    if (pread(index_, &info, sizeof info, checkpoint_info_at) != sizeof info)
        throw std::runtime_error("Cannot read the index of the database's log.");
    return info.frames_attempted > info.frames_copied;
}

}  // namespace pasch::bench
