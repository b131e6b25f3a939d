#pragma once

#include <filesystem>

namespace pasch::storage {

std::filesystem::path database_in(const std::filesystem::path& folder);

/// The data folder, made if need be, and locked against other servers for as long as this lives.
class DataFolder {
public:
    /// Throws with a message for the operator.
    explicit DataFolder(const std::filesystem::path& path);
    DataFolder(const DataFolder&) = delete;
    DataFolder& operator=(const DataFolder&) = delete;
    ~DataFolder();

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
    int descriptor_ = -1;
};

}  // namespace pasch::storage
