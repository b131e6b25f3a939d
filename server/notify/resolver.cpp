#include "notify/resolver.hpp"

#include <algorithm>
#include <cstring>
#include <thread>

#include <boost/asio/post.hpp>
#include <netdb.h>

#ifdef PASCH_STATIC
#include <nss.h>
#endif

namespace pasch::notify {
namespace {

Resolver::Endpoints look_up(const Origin& origin) {
    addrinfo hints{};
    hints.ai_socktype = SOCK_STREAM;
    hints.ai_flags = AI_NUMERICSERV;
    addrinfo* found = nullptr;
    if (getaddrinfo(origin.host.c_str(), std::to_string(origin.port).c_str(), &hints, &found) != 0) return {};

    Resolver::Endpoints endpoints;
    for (const addrinfo* entry = found; entry != nullptr; entry = entry->ai_next)
        std::memcpy(endpoints.emplace_back().data(), entry->ai_addr, entry->ai_addrlen);
    freeaddrinfo(found);
    return endpoints;
}

/// Where IPv6 or IPv4 silently leads nowhere, the second try then goes the other way.
void put_other_family_second(Resolver::Endpoints& endpoints) {
    const auto other = std::ranges::find_if(
        endpoints, [&](const auto& endpoint) { return endpoint.protocol() != endpoints.front().protocol(); });
    if (other != endpoints.end()) std::rotate(endpoints.begin() + 1, other, other + 1);
}

}  // namespace

Resolver::Resolver(boost::asio::io_context& context) : context_(context) {
    line_->resolver = this;
#ifdef PASCH_STATIC
    // These two are part of glibc. Any other source in nsswitch.conf would load a library made for another glibc.
    __nss_configure_lookup("hosts", "files dns");
#endif
}

Resolver::~Resolver() {
    const std::scoped_lock lock(line_->mutex);
    line_->resolver = nullptr;
}

void Resolver::resolve(const Origin& origin, OnResolved on_resolved) {
    const std::uint64_t lookup = ++last_lookup_;
    std::thread([line = line_, lookup, origin] {
        Endpoints endpoints = look_up(origin);
        put_other_family_second(endpoints);
        const std::scoped_lock lock(line->mutex);
        if (line->resolver != nullptr) line->resolver->post_result(lookup, std::move(endpoints));
    }).detach();
    lookups_.emplace(lookup, std::move(on_resolved));
}

void Resolver::post_result(std::uint64_t lookup, Endpoints endpoints) {
    boost::asio::post(context_, [this, lookup, endpoints = std::move(endpoints)]() mutable {
        const auto entry = lookups_.extract(lookup);
        entry.mapped()(std::move(endpoints));
    });
}

}  // namespace pasch::notify
