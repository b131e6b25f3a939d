#pragma once

#include <cstdint>
#include <iterator>
#include <random>

#include "rooms/ports/services.hpp"
#include "support/any_rules.hpp"

namespace pasch::tests {

/// Gives the same numbers for a seed on every system, which the standard's distributions do not.
class Random final : public rooms::Entropy {
public:
    explicit Random(std::uint64_t seed) : engine_(seed) {}

    int below(std::int64_t bound) { return static_cast<int>(engine_() % bound); }
    int between(int min, int max) { return min + below(max - min + 1); }
    Draw in_range() {
        return [this](rules::Range range) { return between(range.min, range.max); };
    }
    bool one_in(int times) { return below(times) == 0; }

    template <typename Items>
    auto& among(Items& items) {
        return *std::next(items.begin(), below(std::ssize(items)));
    }

    void fill(std::span<std::uint8_t> bytes) override {
        for (std::uint8_t& byte : bytes)
            byte = static_cast<std::uint8_t>(engine_());
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace pasch::tests
