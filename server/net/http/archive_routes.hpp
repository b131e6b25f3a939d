#pragma once

#include "net/http/coach_routes.hpp"
#include "net/http/http.hpp"
#include "net/http/route.hpp"
#include "net/limits/rate_limiter.hpp"
#include "protocol/records/record_csv.hpp"
#include "rooms/ports/archive.hpp"
#include "rooms/ports/services.hpp"

namespace pasch::net {

/// The routes about a room's past. In each call, `pass` has to stay alive until the response.
class ArchiveRoutes {
public:
    ArchiveRoutes(rooms::Archive& archive, CoachRoutes& coach_routes, const rooms::Clock& clock)
        : archive_(archive), coach_routes_(coach_routes), clock_(clock) {}

    /// A record, a score sheet, a review, or a page of the history or the league.
    void answer(const Route& route, const HttpRequest& request, const RateLimiter::Pass& pass, Respond respond);

private:
    template <typename Value, typename Present>
    rooms::WhenStored<Value> answering(const RateLimiter::Pass& pass, Respond respond, const Present& present);

    void find_room(const rooms::RoomCode& code, const HttpRequest& request, const RateLimiter::Pass& pass,
                   Respond respond);
    HttpResponse present_game(const Route& route, protocol::Language language, protocol::Record record);

    rooms::Archive& archive_;
    CoachRoutes& coach_routes_;
    const rooms::Clock& clock_;
};

}  // namespace pasch::net
