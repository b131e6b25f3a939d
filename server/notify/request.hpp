#pragma once

#include <string>
#include <utility>
#include <vector>

#include "notify/target.hpp"

namespace pasch::notify {

/// A POST.
struct Request {
    Target target{};
    std::vector<std::pair<std::string, std::string>> headers{};
    std::string body{};
};

}  // namespace pasch::notify
