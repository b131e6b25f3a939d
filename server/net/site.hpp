#pragma once

#include <functional>

#include "net/advisor.hpp"
#include "net/archivist.hpp"
#include "net/gate.hpp"
#include "net/http.hpp"
#include "net/metrics.hpp"
#include "net/route.hpp"
#include "rooms/archive.hpp"
#include "rooms/directory.hpp"

namespace pasch::net {

struct SiteOptions {
    std::string base_path{};
    std::optional<protocol::Bytes32> create_password_hash{};
    bool serves_metrics = false;
};

struct Backends {
    rooms::Directory& directory;
    rooms::Archive& archive;
    coach::Library& library;
    const rooms::Clock& clock;
    const Gate& gate;
    Metrics& metrics;
    std::function<bool()> is_healthy;
};

/// Answers HTTP requests.
class Site {
public:
    Site(SiteOptions options, Backends backends)
        : options_(std::move(options)),
          backends_(std::move(backends)),
          advisor_(backends_.library),
          archivist_(backends_.archive, advisor_, backends_.clock) {}

    Route route_of(std::string_view target) const { return net::route_of(target, options_.base_path); }

    /// `pass` has to stay alive until the response, which may come at once.
    void answer(const Route& route, const HttpRequest& request, const Gate::Pass& pass, Respond respond);

    rooms::Directory& directory() const { return backends_.directory; }
    Metrics& metrics() const { return backends_.metrics; }

private:
    Time now() const { return backends_.clock.now(); }
    HttpResponse not_found() const;
    HttpResponse health() const;
    void serve_metrics(Respond respond) const;
    std::optional<Error> check_password(const std::string& password, const Gate::Pass& pass) const;
    void create_room(const HttpRequest& request, const Gate::Pass& pass, Respond respond);

    SiteOptions options_;
    Backends backends_;
    Advisor advisor_;
    Archivist archivist_;
};

}  // namespace pasch::net
