#pragma once

#include <string_view>
#include <vector>

#include "net/limits/address.hpp"

namespace pasch::net {

/// The proxies whose word about a client's address counts.
class TrustedProxies {
public:
    /// Takes an address, or a network such as `172.16.0.0/12`. False if it is neither.
    bool add(std::string_view network);

    bool contains(const Address& address) const;

    /// Who is behind `peer`: the last address in `X-Forwarded-For` that is no trusted proxy. What stands before that
    /// one is the client's own claim.
    Address client_of(const Address& peer, std::string_view forwarded_for) const;

private:
    struct Network {
        Address prefix;
        int bits = 0;
    };

    std::vector<Network> networks_;
};

}  // namespace pasch::net
