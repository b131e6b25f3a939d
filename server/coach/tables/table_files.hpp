#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "coach/solver/value_table.hpp"

namespace pasch::coach {

/// Names a table's file, and enters its checksum. Rules that differ in any scoring rule have different keys.
std::string key_of(const TableRules& scoring);

/// Solved tables on disk. It is only a cache: whatever goes wrong here, the table is solved again.
class TableFiles {
public:
    TableFiles(std::filesystem::path folder, std::uintmax_t most_bytes);

    /// Fills an empty table from its file, unless there is none or it is damaged.
    void load(ValueTable& table) const;

    /// Without `may_evict` it saves only into free space, so that strangers cannot keep the disk writing.
    void save(const ValueTable& table, bool may_evict) const;

private:
    std::filesystem::path file_of(const ValueTable& table) const;
    bool make_room(const std::filesystem::path& for_file, std::uintmax_t bytes, bool may_evict) const;

    std::filesystem::path folder_;
    std::uintmax_t most_bytes_;
};

}  // namespace pasch::coach
