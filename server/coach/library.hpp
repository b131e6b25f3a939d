#pragma once

#include <condition_variable>
#include <deque>
#include <filesystem>
#include <functional>
#include <mutex>
#include <thread>

#include "coach/shelf.hpp"
#include "coach/table_files.hpp"

namespace pasch::coach {

struct LibraryLimits {
    std::int64_t memory_bytes = 120 << 20;  ///< Besides the table of the original rules.
    std::int64_t disk_bytes = 200 << 20;
};

/// The coach's thread, which runs at low priority. It loads or solves the tables that are asked for, and chooses
/// anew after each row, so that a game never waits behind a visitor.
class Library : public Tables {
public:
    /// Does a little work, and returns whether it is done.
    using Chore = std::function<bool()>;

    Library(const std::filesystem::path& folder, const LibraryLimits& limits);

    /// Drops unfinished work.
    ~Library() override;

    Loan ask(const rules::ScoringRules& rules, int bonus_throws, Asker asker) override;

    /// Chores take turns, after games' tables and before visitors'.
    void add_chore(Chore chore);

private:
    void work();

    TableFiles files_;
    std::mutex mutex_;  ///< Guards the next three.
    Shelf shelf_;
    std::deque<Chore> chores_;
    bool stopping_ = false;
    std::condition_variable wakeup_;
    std::thread thread_;
};

}  // namespace pasch::coach
