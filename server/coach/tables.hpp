#pragma once

#include <cstdint>
#include <memory>

#include "coach/value_table.hpp"

namespace pasch::coach {

/// Games come first, for the solver's time and for memory.
enum class Asker : std::uint8_t { game, visitor };

struct Loan {
    enum class State : std::uint8_t { ready, being_solved, no_room };

    State state = State::no_room;
    std::shared_ptr<const ValueTable> table{};  ///< Set as soon as it has any level, so sometimes before it is ready.
};

/// The source of solved tables.
class Tables {
public:
    virtual ~Tables() = default;

    /// Answers at once. Asking is what gets a table solved, as far as that stock needs it, and keeps it in memory.
    virtual Loan ask(const rules::ScoringRules& rules, int bonus_throws, Asker asker) = 0;
};

}  // namespace pasch::coach
