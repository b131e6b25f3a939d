#pragma once

#include <functional>
#include <set>

#include "coach/review/review_queue.hpp"
#include "net/http/http.hpp"
#include "net/http/routes.hpp"
#include "net/limits/rate_limiter.hpp"
#include "net/metrics.hpp"
#include "rooms/directory.hpp"
#include "rooms/ports/archive.hpp"

namespace pasch::net {

/// Who may open a table. Those who know the password always may.
enum class Creators : std::uint8_t {
    password_only,
    insiders,  ///< The home network, and the members of any table.
    anyone,
};

struct SiteOptions {
    std::string base_path{};
    std::string public_url{};  ///< Empty, or the start page's address without its last slash.
    Creators creators = Creators::insiders;
    std::optional<protocol::Bytes32> create_password_hash{};
    std::optional<protocol::Bytes32> admin_password_hash{};
    std::optional<protocol::Bytes32> command_key_hash{};  ///< Of the key by which the operator's commands are known.
    std::optional<protocol::Bytes32> session_hash{};  ///< Of the key that the operator's page gets for the password.
    bool serves_metrics = false;
};

/// The server as its operator sees it.
class Admin {
public:
    /// A command runs on this machine, and so may name any file.
    enum class Caller : std::uint8_t { page, command };

    virtual ~Admin() = default;

    /// What is wrong, if anything. Asking costs no disk access.
    virtual std::optional<Error> trouble() const = 0;
    virtual std::optional<Time> latest_backup() const = 0;
    virtual bool is_backup_failing() const = 0;

    /// For a request whose sender is known to be the operator.
    virtual void administer(std::string_view body, Caller caller, Respond respond) = 0;
};

class NotifyAll;

/// What the routes' handlers work with.
struct Site {
    SiteOptions options;
    rooms::Directory& directory;
    rooms::Archive& archive;
    coach::CoachThread& coach_thread;
    coach::Thinker& thinker;
    rooms::Clock& clock;
    const RateLimiter& limiter;
    Metrics& metrics;
    Admin& admin;
    coach::ReviewQueue reviews{coach_thread};
    std::set<protocol::GameVersion> loading_for_review{};
    std::set<std::shared_ptr<NotifyAll>> notifying{};
};

/// One request until it is answered. Callbacks hold copies, and `respond` keeps what the others refer to alive.
struct Call {
    Site& site;
    RouteMatch match;
    HttpRequest request;
    const RateLimiter::Pass& pass;
    Respond respond;
    Admin::Caller caller = Admin::Caller::page;  ///< For `Access::operators`.

    Time now() const { return site.clock.now(); }
    void refuse(const Error& error) const { respond(failure(error)); }
    void refuse_as_unknown() const;
    void refuse_malformed_code() const;

    /// A callback for the archive. It refuses the call after a fault or too many wrong codes, and otherwise calls
    /// `go_on` with the call and the value.
    template <typename Value, typename GoOn>
    rooms::WhenStored<Value> if_found(const GoOn& go_on) const {
        return [call = *this, go_on](rooms::Stored<Value>&& stored) {
            const bool room_exists = stored.has_value() || stored.error() != rooms::StoreFault::not_found;
            if (!call.pass.may_learn_of_room(call.now(), call.match.room, room_exists)) {
                call.refuse(too_many_wrong_codes());
            } else if (!stored) {
                call.refuse(explain(stored.error()));
            } else if constexpr (std::is_void_v<Value>) {
                go_on(call);
            } else {
                go_on(call, std::move(*stored));
            }
        };
    }

    /// For a route with a `{room}`. Nothing after refusing the call.
    template <typename Body>
    std::optional<Body> body_for_room() const {
        auto body = protocol::decode_body<Body>(request.body);
        if (match.room && body) return std::move(*body);
        match.room ? refuse(body.error()) : refuse_malformed_code();
        return std::nullopt;
    }

    /// Calls `go_on` with what the search has found, or refuses the call.
    void search_rooms(rooms::Search search, std::function<void(const Call&, const rooms::RoomCards&)> go_on) const;

    /// Calls `go_on` with the finished game that the route's `{number}` names, or refuses the call.
    void with_game(void (*go_on)(const Call&, const rooms::GameToRead&, const rooms::GameOutline&)) const;
};

/// Checks the route's method and who may use it, and hands the call to its handler.
void answer(Call call);

}  // namespace pasch::net
