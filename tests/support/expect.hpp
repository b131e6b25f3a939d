#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace pasch::tests {

/// An assertion for code that the simulation and the fuzzers share with Catch2's tests.
inline void expect(bool holds, std::string_view promise) {
    if (!holds) throw std::logic_error("Expected that " + std::string(promise));
}

}  // namespace pasch::tests
