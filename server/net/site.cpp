#include "net/site.hpp"

#include <spdlog/spdlog.h>

#include "net/costs.hpp"
#include "net/page.hpp"

namespace pasch::net {
namespace {

using Kind = Route::Kind;

HttpResponse not_found() {
    return failure({ErrorCode::not_found, "There is nothing at this address."});
}

/// Reading the archive is charged in full only afterwards, when its size is known.
double work_before(const Route& route) {
    if (route.kind == Kind::advice) return work_of_advice;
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

void Site::answer(const Route& route, const HttpRequest& request, const Gate::Pass& pass, Respond respond) {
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
        case Kind::file: respond(page_file(route.path, request).value_or(not_found())); break;
        case Kind::redirect: respond({.status = 308, .headers = {{"Location", route.path}}}); break;
        case Kind::socket: respond(upgrade_required()); break;
        case Kind::advice: respond(advisor_.advise(request.body)); break;
        case Kind::history:
        case Kind::league:
        case Kind::record:
        case Kind::score_sheet:
        case Kind::review: archivist_.answer(route, request, pass, std::move(respond)); break;
        case Kind::new_room: create_room(request, pass, std::move(respond)); break;
    }
}

HttpResponse Site::health() const {
    if (!backends_.is_healthy()) return failure(explain(rooms::StoreFault::failed));
    return {.static_body = R"({"ok":true})"};
}

void Site::create_room(const HttpRequest& request, const Gate::Pass& pass, Respond respond) {
    const auto rules = protocol::decode_new_room(request.body);
    if (!rules) {
        respond(failure(rules.error()));
        return;
    }
    if (!pass.may_create_room(now())) {
        respond(failure({ErrorCode::rate_limited, "Your address has created too many rooms. Wait a minute."}));
        return;
    }
    backends_.directory.create(*rules,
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
