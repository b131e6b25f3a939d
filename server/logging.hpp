#pragma once

#include <string>

namespace pasch {

/// Logs go to stderr, as text or as one JSON object for each line.
void set_up_logging(const std::string& level, bool as_json);

}  // namespace pasch
