#include "net/limits/proxies.hpp"

#include <algorithm>
#include <charconv>

#include "net/http/http.hpp"

namespace pasch::net {
namespace {

/// Some proxies add the port: `192.0.2.1:50000`, `[2001:db8::1]:50000`.
std::string_view without_port(std::string_view hop) {
    if (hop.starts_with('[')) return hop.substr(1, hop.find(']') - 1);
    return std::ranges::count(hop, ':') == 1 ? hop.substr(0, hop.find(':')) : hop;
}

}  // namespace

bool TrustedProxies::add(std::string_view network) {
    constexpr int all_bits = 128;
    const std::string_view host = network.substr(0, network.find('/'));
    const std::optional<Address> address = Address::parse(host);
    if (!address) return false;

    const int width = host.contains(':') ? all_bits : 32;
    int bits = width;
    if (host.size() < network.size()) {
        const std::string_view digits = network.substr(host.size() + 1);
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), bits);
        if (error != std::errc{} || end != digits.data() + digits.size() || bits < 0 || bits > width) return false;
    }
    bits += all_bits - width;
    networks_.push_back({address->first_bits(bits), bits});
    return true;
}

bool TrustedProxies::contains(const Address& address) const {
    return std::ranges::any_of(
        networks_, [&](const Network& network) { return address.first_bits(network.bits) == network.prefix; });
}

Address TrustedProxies::client_of(const Address& peer, std::string_view forwarded_for) const {
    Address client = peer;
    for (auto hops = list_items(forwarded_for); !hops.empty() && contains(client); hops.pop_back()) {
        const std::optional<Address> hop = Address::parse(without_port(hops.back()));
        if (!hop) break;
        client = *hop;
    }
    return client;
}

}  // namespace pasch::net
