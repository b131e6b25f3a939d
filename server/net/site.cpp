#include "net/site.hpp"

#include <spdlog/spdlog.h>

#include "net/page.hpp"

namespace pasch::net {
namespace {

using Kind = Route::Kind;

HttpResponse not_found() {
    return failure({ErrorCode::not_found, "There is nothing at this address."});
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

Site::Site(rooms::Directory& directory, const rooms::Clock& clock, std::function<bool()> is_healthy)
    : directory_(directory), clock_(clock), is_healthy_(std::move(is_healthy)) {}

void Site::answer(const Route& route, const HttpRequest& request, const Gate::Pass& pass, Respond respond) {
    const std::string_view method = request.method == "HEAD" ? "GET" : request.method;
    if (route.kind != Kind::unknown && method != route.method()) {
        respond(wrong_method(route));
        return;
    }
    switch (route.kind) {
        case Kind::unknown: respond(not_found()); break;
        case Kind::health: respond(health()); break;
        case Kind::file: respond(page_file(route.path, request).value_or(not_found())); break;
        case Kind::redirect: respond({.status = 308, .headers = {{"Location", route.path}}}); break;
        case Kind::socket: respond(upgrade_required()); break;
        case Kind::new_room: create_room(request, pass, std::move(respond)); break;
    }
}

void Site::open_room(const std::optional<rooms::RoomCode>& code, const Gate::Pass& pass,
                     rooms::Directory::WhenOpened done) {
    if (!pass.may_try_code(clock_.now())) {
        done(rooms::refusal(ErrorCode::rate_limited,
                            "Your address has tried too many wrong room codes. Wait a minute."));
        return;
    }
    auto opened = [this, code, &pass, done = std::move(done)](std::expected<std::shared_ptr<rooms::Room>, Error> room) {
        if (!room && room.error().code == ErrorCode::room_not_found) pass.note_wrong_code(clock_.now());
        if (!room && room.error().code == ErrorCode::room_damaged) spdlog::error("Room {} is damaged.", code->text());
        done(std::move(room));
    };
    code ? directory_.open(*code, std::move(opened)) : opened(std::unexpected(explain(rooms::StoreFault::not_found)));
}

HttpResponse Site::health() const {
    if (!is_healthy_()) return failure(explain(rooms::StoreFault::failed));
    return {.static_body = R"({"ok":true})"};
}

void Site::create_room(const HttpRequest& request, const Gate::Pass& pass, Respond respond) {
    const auto rules = protocol::decode_new_room(request.body);
    if (!rules) {
        respond(failure(rules.error()));
        return;
    }
    if (!pass.may_create_room(clock_.now())) {
        respond(failure({ErrorCode::rate_limited, "Your address has created too many rooms. Wait a minute."}));
        return;
    }
    directory_.create(*rules, [respond = std::move(respond)](const std::expected<rooms::RoomCode, Error>& code) {
        if (!code) {
            respond(failure(code.error()));
            return;
        }
        spdlog::info("A room was created.");
        respond({.status = 201, .body = fmt::format(R"({{"code":"{}"}})", code->text())});
    });
}

}  // namespace pasch::net
