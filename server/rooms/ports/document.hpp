#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "protocol/wire/game_log.hpp"

namespace pasch::rooms {

/// A text that may be too long to keep in memory. It is read once, from its start.
class Document {
public:
    virtual ~Document() = default;
    virtual std::size_t size() const = 0;

    /// Valid until the next call. Empty at the end, and if the rest cannot be read.
    virtual std::string_view next_piece() = 0;
};

/// Makes a record's text, and hands it over piece by piece. It is called on another thread.
using Encode = std::function<void(const protocol::Record&, const std::function<void(std::string_view)>&)>;

}  // namespace pasch::rooms
