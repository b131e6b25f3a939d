#pragma once

#include "net/advisor.hpp"
#include "net/gate.hpp"
#include "net/http.hpp"
#include "net/route.hpp"
#include "protocol/record_csv.hpp"
#include "rooms/archive.hpp"
#include "rooms/clock.hpp"

namespace pasch::net {

/// The routes about a room's past. In each call, `pass` has to stay alive until the response.
class Archivist {
public:
    Archivist(rooms::Archive& archive, Advisor& advisor, const rooms::Clock& clock)
        : archive_(archive), advisor_(advisor), clock_(clock) {}

    /// A record, a score sheet, a review, or a page of the history or the league.
    void answer(const Route& route, const HttpRequest& request, const Gate::Pass& pass, Respond respond);

private:
    template <typename Value, typename Present>
    rooms::WhenStored<Value> answering(const Gate::Pass& pass, Respond respond, const Present& present);

    HttpResponse present_game(const Route& route, protocol::Language language, protocol::Record record);

    rooms::Archive& archive_;
    Advisor& advisor_;
    const rooms::Clock& clock_;
};

}  // namespace pasch::net
