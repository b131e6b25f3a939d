#pragma once

#include <chrono>
#include <expected>
#include <string>
#include <variant>

#include "clients/cli/net/link.hpp"

namespace pasch::cli {

inline constexpr int usage_error = 2;

struct PlayOptions {
    Link link;
    std::string name;  ///< Clean, or empty.
    std::string password;
    std::string ca_file;
    std::chrono::seconds heartbeat{10};
};

struct VerifyOptions {
    std::string file;  ///< `-` for standard input.
};

/// An error is the status to exit with, after help or a complaint has been printed.
std::expected<std::variant<PlayOptions, VerifyOptions>, int> read_options(int argc, const char* const* argv);

}  // namespace pasch::cli
