#pragma once

#include <expected>
#include <filesystem>
#include <string>

#include "net/listener.hpp"
#include "rooms/services.hpp"
#include "storage/sqlite_store.hpp"

namespace pasch {

struct Config {
    net::Endpoint endpoint;
    std::filesystem::path data_dir = "data";
    net::Limits net;
    rooms::Limits rooms;
    storage::Options storage;
    coach::LibraryLimits coach;
    std::string log_level = "info";
};

/// Reads the flags and the environment. If there is nothing to run, because of `--help`, `--version` or a mistake,
/// it has printed what there is to say and gives the exit status.
std::expected<Config, int> read_config(int argc, const char* const* argv);

}  // namespace pasch
