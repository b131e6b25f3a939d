#pragma once

#include <functional>

#include "net/advisor.hpp"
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
    explicit Site(Backends backends) : backends_(std::move(backends)), advisor_(backends_.library) {}

    /// `pass` has to stay alive until the response, which may come at once.
    void answer(const Route& route, const HttpRequest& request, const Gate::Pass& pass, Respond respond);

    rooms::Directory& directory() const { return backends_.directory; }

private:
    Time now() const { return backends_.clock.now(); }
    HttpResponse health() const;
    void create_room(const HttpRequest& request, const Gate::Pass& pass, Respond respond);
    void serve_game(const Route& route, const Gate::Pass& pass, Respond respond);
    HttpResponse present(const Route& route, protocol::Record record);

    Backends backends_;
    Advisor advisor_;
};

}  // namespace pasch::net
