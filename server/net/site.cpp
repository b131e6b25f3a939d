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

HttpResponse too_much_work() {
    return failure({ErrorCode::rate_limited, "Your address asks for too much at once."});
}

/// What stands in the way of answering with data from a room's archive.
template <typename Value>
std::optional<HttpResponse> obstacle(const rooms::Stored<Value>& stored, const Gate::Pass& pass, Time now) {
    const bool room_exists = stored || stored.error() != rooms::StoreFault::not_found;
    if (!pass.may_learn_of_room(now, room_exists)) return failure(too_many_wrong_codes());
    return stored ? std::nullopt : std::optional(failure(explain(stored.error())));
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
    switch (route.kind) {
        case Kind::unknown: respond(not_found()); break;
        case Kind::health: respond(health()); break;
        case Kind::file: respond(page_file(route.path, request).value_or(not_found())); break;
        case Kind::redirect: respond({.status = 308, .headers = {{"Location", route.path}}}); break;
        case Kind::socket: respond(upgrade_required()); break;
        case Kind::advice:
            respond(pass.may_cause_work(now(), work_of_advice) ? advisor_.advise(request.body) : too_much_work());
            break;
        case Kind::review: serve_game(route, pass, std::move(respond)); break;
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

void Site::serve_game(const Route& route, const Gate::Pass& pass, Respond respond) {
    if (!pass.may_cause_work(now(), 1)) {
        respond(too_much_work());
        return;
    }
    auto loaded = [this, route, &pass,
                   respond = std::move(respond)](rooms::Stored<std::optional<protocol::Record>> record) {
        if (auto refusal = obstacle(record, pass, now())) {
            respond(std::move(*refusal));
        } else if (!*record) {
            respond(failure({ErrorCode::game_not_found, fmt::format("The room has no finished game {}.", route.game)}));
        } else {
            pass.note_work(now(), work_for(**record));
            respond(present(route, std::move(**record)));
        }
    };
    if (route.room) {
        backends_.archive.load_record(*route.room, route.game, std::move(loaded));
    } else {
        loaded(std::unexpected(rooms::StoreFault::not_found));
    }
}

HttpResponse Site::present(const Route&, protocol::Record record) {
    return advisor_.review(std::move(record));
}

}  // namespace pasch::net
