#pragma once

#include <expected>
#include <string>

#include "net/listener.hpp"

namespace pasch::net {

/// Asks the server that listens there on this machine for `/healthz`. The error says what is wrong.
std::expected<void, std::string> check_health(const Endpoint& endpoint);

}  // namespace pasch::net
