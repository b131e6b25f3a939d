#pragma once

// The Asio types of this folder. Naming the executor spares every operation a type-erased one.

#include <chrono>
#include <utility>

#include <boost/asio/basic_waitable_timer.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "net/limits/address.hpp"

namespace pasch::net {

namespace asio = boost::asio;

using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<asio::ip::tcp, Executor>;
using SteadyTimer =
    asio::basic_waitable_timer<std::chrono::steady_clock, asio::wait_traits<std::chrono::steady_clock>, Executor>;
using NetError = boost::system::error_code;

inline Address from_asio(const asio::ip::address& address) {
    return {(address.is_v4() ? make_address_v6(asio::ip::v4_mapped, address.to_v4()) : address.to_v6()).to_bytes()};
}

inline asio::ip::address to_asio(const Address& address) {
    const asio::ip::address_v6 v6(address.bytes);
    if (address.is_v4()) return make_address_v4(asio::ip::v4_mapped, v6);
    return v6;
}

}  // namespace pasch::net
