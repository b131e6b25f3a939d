#include "net/http/site.hpp"

#include <spdlog/spdlog.h>

#include "net/http/page.hpp"
#include "net/http/spare_seats.hpp"
#include "rooms/commands/tokens.hpp"
#include "rooms/costs.hpp"

namespace pasch::net {
namespace {

using Kind = Route::Kind;

/// Reading the archive is charged in full only afterwards, when its size is known.
double work_before(const Route& route) {
    if (route.kind == Kind::advice) return rooms::work_of_advice;
    return route.room ? 1 : 0;
}

HttpResponse wrong_method(const Route& route) {
    HttpResponse response = failure({ErrorCode::method_not_allowed, fmt::format("Use {} here.", route.method())});
    response.headers.emplace_back("Allow", route.method() == "GET" ? "GET, HEAD" : route.method());
    return response;
}

HttpResponse upgrade_required() {
    return failure({ErrorCode::upgrade_required,
                    "This address takes a WebSocket. If a proxy is in between, it has to forward the Upgrade header."});
}

}  // namespace

void Site::answer(const Route& route, const HttpRequest& request, const RateLimiter::Pass& pass, Respond respond) {
    const std::string_view method = request.method == "HEAD" ? "GET" : request.method;
    if (route.kind != Kind::unknown && method != route.method()) {
        respond(wrong_method(route));
        return;
    }
    if (const double work = work_before(route); work > 0 && !pass.may_cause_work(now(), work)) {
        respond(failure({ErrorCode::rate_limited, "Your address asks for too much at once."}));
        return;
    }
    switch (route.kind) {
        case Kind::unknown: respond(not_found()); break;
        case Kind::health: respond(health()); break;
        case Kind::metrics: serve_metrics(std::move(respond)); break;
        case Kind::file: respond(page_file(route.path, request, options_.base_path).value_or(not_found())); break;
        case Kind::redirect: respond({.status = 308, .headers = {{"Location", route.path}}}); break;
        case Kind::socket: respond(upgrade_required()); break;
        case Kind::advice: respond(coach_routes_.advise(request.body)); break;
        case Kind::history:
        case Kind::league:
        case Kind::standings:
        case Kind::find:
        case Kind::record:
        case Kind::score_sheet:
        case Kind::review: archive_routes_.answer(route, request, pass, std::move(respond)); break;
        case Kind::read_spare: respond(read_spare(request)); break;
        case Kind::keep_spare: respond(keep_spare(request, options_.base_path)); break;
        case Kind::new_room: create_room(request, pass, std::move(respond)); break;
    }
}

HttpResponse Site::not_found() const {
    const std::string hint = options_.base_path.empty() ? "" : fmt::format(" Pasch is at {}/.", options_.base_path);
    return failure({ErrorCode::not_found, "There is nothing at this address." + hint});
}

void Site::serve_metrics(Respond respond) const {
    if (!options_.serves_metrics) {
        respond(not_found());
        return;
    }
    backends_.archive.count_rooms([this, respond = std::move(respond)](rooms::Stored<std::int64_t> rooms) {
        const auto in_memory = static_cast<std::int64_t>(backends_.directory.rooms_in_memory());
        const Metrics::Gauges gauges{rooms.value_or(in_memory), in_memory, backends_.limiter.connections()};
        respond({.content_type = "text/plain; version=0.0.4; charset=utf-8", .body = backends_.metrics.text(gauges)});
    });
}

/// Sending none is how a client finds out that one is needed, so it counts as no guess.
std::optional<Error> Site::check_password(const std::string& password, const RateLimiter::Pass& pass) const {
    if (!options_.create_password_hash) return std::nullopt;
    if (password.empty()) return Error{ErrorCode::bad_password, "Creating a room on this server takes a `password`."};

    const bool is_right = rooms::same_hash(rooms::hash_of(password), *options_.create_password_hash);
    if (!pass.may_learn_of_password(now(), is_right)) {
        return Error{ErrorCode::rate_limited, "Your address has tried too many wrong passwords. Wait a minute."};
    }
    return is_right ? std::nullopt : std::optional(Error{ErrorCode::bad_password, "The password is wrong."});
}

HttpResponse Site::health() const {
    if (!backends_.is_healthy()) return failure(explain(rooms::StoreFault::failed));
    return {.static_body = R"({"ok":true})"};
}

void Site::create_room(const HttpRequest& request, const RateLimiter::Pass& pass, Respond respond) {
    const auto asked = protocol::decode_new_room(request.body);
    if (const std::optional<Error> error = asked ? check_password(asked->password, pass) : asked.error()) {
        respond(failure(*error));
        return;
    }
    if (!pass.may_create_room(now())) {
        respond(failure({ErrorCode::rate_limited, "Your address has created too many rooms. Wait a minute."}));
        return;
    }
    backends_.directory.create(asked->rules,
                               [respond = std::move(respond)](const std::expected<rooms::RoomCode, Error>& code) {
                                   if (!code) {
                                       respond(failure(code.error()));
                                       return;
                                   }
                                   spdlog::info("A room was created.");
                                   respond({.status = 201, .body = fmt::format(R"({{"code":"{}"}})", code->text())});
                               });
}

}  // namespace pasch::net
