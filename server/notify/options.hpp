#pragma once

#include <optional>
#include <string>
#include <vector>

#include "notify/target.hpp"

namespace pasch::notify {

/// What the operator has set.
struct Options {
    std::vector<Origin> push_hosts{};  ///< Besides the known push services.
    std::optional<Target> ntfy{};      ///< Its path ends with a slash.
    std::string ntfy_token{};          ///< Fit for a header. Empty if none is needed.
    std::string public_url{};          ///< Without a last slash. Empty if unknown.
};

}  // namespace pasch::notify
