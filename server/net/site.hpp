#pragma once

#include <functional>

#include "net/advisor.hpp"
#include "net/archivist.hpp"
#include "net/gate.hpp"
#include "net/http.hpp"
#include "net/route.hpp"
#include "rooms/archive.hpp"
#include "rooms/directory.hpp"

namespace pasch::net {

struct Backends {
    rooms::Directory& directory;
    rooms::Archive& archive;
    coach::Library& library;
    const rooms::Clock& clock;
    std::function<bool()> is_healthy;
};

/// Answers HTTP requests.
class Site {
public:
    explicit Site(Backends backends)
        : backends_(std::move(backends)),
          advisor_(backends_.library),
          archivist_(backends_.archive, advisor_, backends_.clock) {}

    /// `pass` has to stay alive until the response, which may come at once.
    void answer(const Route& route, const HttpRequest& request, const Gate::Pass& pass, Respond respond);

    rooms::Directory& directory() const { return backends_.directory; }

private:
    Time now() const { return backends_.clock.now(); }
    HttpResponse health() const;
    void create_room(const HttpRequest& request, const Gate::Pass& pass, Respond respond);

    Backends backends_;
    Advisor advisor_;
    Archivist archivist_;
};

}  // namespace pasch::net
