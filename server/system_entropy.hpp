#pragma once

#include <sodium.h>

#include "rooms/ports/services.hpp"

namespace pasch {

class SystemEntropy : public rooms::Entropy {
public:
    void fill(std::span<std::uint8_t> bytes) override { randombytes_buf(bytes.data(), bytes.size()); }
};

}  // namespace pasch
