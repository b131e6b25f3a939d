#pragma once

#include <filesystem>

#include <SQLiteCpp/Database.h>

namespace pasch::storage {

/// A copy of a database beside its destination, removed unless it is put in place. Faults are thrown with a message
/// for the operator.
class DatabaseCopy {
public:
    explicit DatabaseCopy(std::filesystem::path destination);
    DatabaseCopy(const DatabaseCopy&) = delete;
    DatabaseCopy& operator=(const DatabaseCopy&) = delete;
    ~DatabaseCopy();

    const std::filesystem::path& path() const { return path_; }

    /// `source` is open for reading only.
    void copy_from(SQLite::Database& source) const;

    /// Writes the copy to the disk in small pieces, with pauses. Written at once, it would hold up the commits of a
    /// server on the same disk.
    void write_out_gently() const;

    /// Once this returns, the copy is at its destination and survives a power cut.
    void put_in_place() const;

private:
    std::filesystem::path destination_;
    std::filesystem::path path_;
};

}  // namespace pasch::storage
