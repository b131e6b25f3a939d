#pragma once

#include <functional>
#include <optional>

#include "net/gate.hpp"
#include "net/http.hpp"
#include "net/route.hpp"
#include "rooms/directory.hpp"

namespace pasch::net {

/// Answers requests. In each call, `pass` has to stay alive until the callback, which may come at once.
class Site {
public:
    Site(rooms::Directory& directory, const rooms::Clock& clock, std::function<bool()> is_healthy);

    void answer(const Route& route, const HttpRequest& request, const Gate::Pass& pass, Respond respond);

    /// For a WebSocket. A wrong code counts against the sender.
    void open_room(const std::optional<rooms::RoomCode>& code, const Gate::Pass& pass,
                   rooms::Directory::WhenOpened done);

private:
    HttpResponse health() const;
    void create_room(const HttpRequest& request, const Gate::Pass& pass, Respond respond);

    rooms::Directory& directory_;
    const rooms::Clock& clock_;
    std::function<bool()> is_healthy_;
};

}  // namespace pasch::net
