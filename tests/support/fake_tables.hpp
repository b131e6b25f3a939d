#pragma once

#include <map>
#include <stdexcept>

#include "coach/solver/solver.hpp"
#include "coach/tables/value_tables.hpp"
#include "rooms/ports/services.hpp"

namespace pasch::tests {

/// The real solver without its thread: a table is ready a set time after it was first asked for.
class FakeTables : public coach::ValueTables {
public:
    explicit FakeTables(const rooms::Clock& clock) : clock_(clock) {}

    void take_per_table(rooms::Duration time) { time_per_table_ = time; }

    /// Larger tables find no room, which keeps tests quick.
    void allow_fields(int count) { most_fields_ = count; }

    /// Stands for any fault in the code that a room calls.
    void break_down() { is_broken_ = true; }

    coach::TableLookup ask(const coach::TableRules& rules, coach::Need need, coach::Asker) override {
        if (is_broken_) throw std::logic_error("broken on purpose");
        if (rules.fields.size() > most_fields_) return {};
        Entry& entry = entries_.try_emplace(rules, clock_.now() + time_per_table_).first->second;
        if (clock_.now() < entry.ready) return {coach::TableLookup::State::being_solved};

        if (!entry.table) entry.table = std::make_shared<coach::ValueTable>(rules);
        const int level = std::min(need.bonus_throws, coach::most_exact_bonus_throws);
        if (entry.table->published_levels() <= level) coach::Solver(*entry.table).solve_up_to(level);
        if (need.details && !entry.table->has_details()) coach::solve_details(*entry.table);
        return {coach::TableLookup::State::ready, entry.table};
    }

    coach::Claim claim(const coach::TableRules&) override { return {}; }

private:
    struct Entry {
        rooms::Time ready;
        std::shared_ptr<coach::ValueTable> table{};
    };

    const rooms::Clock& clock_;
    rooms::Duration time_per_table_ = std::chrono::seconds(1);
    int most_fields_ = 4;
    bool is_broken_ = false;
    std::map<coach::TableRules, Entry> entries_;
};

}  // namespace pasch::tests
