#pragma once

#include <map>

#include "coach/solver.hpp"
#include "coach/tables.hpp"
#include "rooms/clock.hpp"

namespace pasch::tests {

/// The real solver without its thread: a table is ready a set time after it was first asked for.
class FakeTables : public coach::Tables {
public:
    explicit FakeTables(const rooms::Clock& clock) : clock_(clock) {}

    void take_per_table(rooms::Duration time) { time_per_table_ = time; }

    /// Larger tables find no room, which keeps tests quick.
    void allow_fields(int count) { most_fields_ = count; }

    coach::Loan ask(const rules::ScoringRules& rules, int bonus_throws, coach::Asker) override {
        if (rules.fields.size() > most_fields_) return {};
        Entry& entry = entries_.try_emplace(rules, clock_.now() + time_per_table_).first->second;
        if (clock_.now() < entry.ready) return {coach::Loan::State::being_solved};

        if (!entry.table) entry.table = std::make_shared<coach::ValueTable>(rules);
        const int level = std::min(bonus_throws, coach::most_exact_bonus_throws);
        if (entry.table->published_levels() <= level) coach::Solver(*entry.table).solve_up_to(level);
        return {coach::Loan::State::ready, entry.table};
    }

private:
    struct Entry {
        rooms::Time ready;
        std::shared_ptr<coach::ValueTable> table{};
    };

    const rooms::Clock& clock_;
    rooms::Duration time_per_table_ = std::chrono::seconds(1);
    int most_fields_ = 4;
    std::map<rules::ScoringRules, Entry> entries_;
};

}  // namespace pasch::tests
