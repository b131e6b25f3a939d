#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#include <sys/stat.h>

namespace pasch::storage {

/// The two files of an open database. If one is deleted or replaced, SQLite goes on writing to what nobody will read.
class OpenFiles {
public:
    explicit OpenFiles(const std::filesystem::path& database)
        : database_(database.string()), log_(database_ + "-wal"), opened_(identities()) {}

    /// For any thread. The kernel answers from memory, so a sleeping disk sleeps on.
    bool are_in_place() const { return identities() == opened_; }

private:
    using Identity = std::optional<std::pair<dev_t, ino_t>>;

    static Identity identity_of(const std::string& path) {
        struct stat file{};
        return stat(path.c_str(), &file) == 0 ? Identity({file.st_dev, file.st_ino}) : std::nullopt;
    }

    std::pair<Identity, Identity> identities() const { return {identity_of(database_), identity_of(log_)}; }

    std::string database_;
    std::string log_;
    std::pair<Identity, Identity> opened_;
};

}  // namespace pasch::storage
