#pragma once

#include <expected>
#include <string>

#include "net/listener.hpp"

namespace pasch::net {

struct LocalAnswer {
    int status = 0;  ///< 0 if whoever took the connection gave no answer in HTTP in time.
    std::string body{};
};

/// One request to the server that listens there on this machine: a POST if it has a body. The error says why no
/// connection came about.
std::expected<LocalAnswer, std::string> ask_local_server(const Endpoint& endpoint, std::string_view path,
                                                         std::string_view body, Duration patience);

}  // namespace pasch::net
