#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace pasch::rooms {

/// The source of dice seeds, tokens and room codes.
class Entropy {
public:
    virtual ~Entropy() = default;
    virtual void fill(std::span<std::uint8_t> bytes) = 0;

    template <std::size_t Count>
    std::array<std::uint8_t, Count> draw() {
        std::array<std::uint8_t, Count> bytes{};
        fill(bytes);
        return bytes;
    }
};

}  // namespace pasch::rooms
