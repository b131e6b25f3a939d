#include "net/http/site.hpp"

#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "net/http/home_network.hpp"
#include "protocol/wire/json_reader.hpp"
#include "protocol/wire/text.hpp"
#include "rooms/club/tokens.hpp"

namespace pasch::net {
namespace {

HttpResponse wrong_method(const RouteMatch& match) {
    std::set<std::string_view> methods(match.methods.begin(), match.methods.end());
    methods.insert(match.route->method);
    HttpResponse response =
        failure({ErrorCode::method_not_allowed, fmt::format("Use {} here.", fmt::join(methods, " or "))});
    if (methods.contains("GET")) methods.insert("HEAD");
    response.headers.emplace_back("Allow", fmt::to_string(fmt::join(methods, ", ")));
    return response;
}

Error nothing_here(const SiteOptions& options) {
    const std::string hint = options.base_path.empty() ? "" : fmt::format(" Pasch is at {}/.", options.base_path);
    return {ErrorCode::not_found, "There is nothing at this address." + hint};
}

/// An empty password counts as no guess, since clients send none to find out whether one is needed.
std::optional<Error> check_password(const Call& call, const std::string& password, Password kind) {
    const SiteOptions& options = call.site.options;
    const auto& hash = kind == Password::of_operator ? options.admin_password_hash : options.create_password_hash;
    if (!hash) return std::nullopt;
    if (password.empty()) return Error{ErrorCode::bad_password, "On this server, that takes a `password`."};

    const bool is_right = rooms::same_hash(rooms::hash_of(password), *hash);
    if (!call.pass.may_learn_of_password(call.now(), kind, is_right)) {
        return Error{ErrorCode::rate_limited, "Your address has tried too many wrong passwords. Wait a minute."};
    }
    return is_right ? std::nullopt : std::optional(Error{ErrorCode::bad_password, "The password is wrong."});
}

/// A member's token is looked up before the password is judged, so that it costs them no guess.
void handle_for_creator(const Call& call) {
    const auto asked = protocol::decode_new_room(call.request.body);
    if (!asked) {
        call.refuse(asked.error());
        return;
    }
    const auto go_on = [call, password = asked->password](rooms::Stored<bool> needs_none) {
        const auto error =
            needs_none.value_or(false) ? std::nullopt : check_password(call, password, Password::for_new_rooms);
        error ? call.refuse(*error) : call.match.route->handler(call);
    };
    const Creators creators = call.site.options.creators;
    const std::string token = bearer_token(call.request.authorization);
    if (creators != Creators::insiders) {
        go_on(creators == Creators::anyone);
    } else if (const bool is_at_home = comes_from_home(call.request); is_at_home || token.empty()) {
        go_on(is_at_home);
    } else {
        call.site.archive.is_member(token, go_on);
    }
}

/// Also notes in the call who the operator's caller is.
std::optional<Error> check_operator(Call& call) {
    const SiteOptions& options = call.site.options;
    protocol::JsonDocument document(call.request.body);
    const auto secret = [json = document.root()](std::string_view name) {
        return json[name] ? json[name].as<std::string>() : "";
    };
    const auto has_key = [&](std::string_view name, const std::optional<protocol::Bytes32>& hash) {
        return hash && rooms::same_hash(rooms::hash_of(secret(name)), *hash);
    };
    if (has_key("key", options.command_key_hash)) {
        call.caller = Admin::Caller::command;
        return std::nullopt;
    }
    if (!options.admin_password_hash) return nothing_here(options);
    if (has_key("session", options.session_hash)) return std::nullopt;
    return check_password(call, protocol::clean_password(secret("password")), Password::of_operator);
}

/// The page, new rooms and the operator's orders are served even then. They have limits of their own.
bool is_past_allowance(const Call& call) {
    const Route& route = *call.match.route;
    const bool is_exempt = !route.pattern.starts_with("/api/") || route.access == Access::room_creators ||
                           route.access == Access::operators;
    return !is_exempt && call.pass.for_http() && !call.pass.for_http()->may_work();
}

void handle_if_allowed(Call& call) {
    const Route& route = *call.match.route;
    if (const auto error = route.access == Access::operators ? check_operator(call) : std::nullopt) {
        call.refuse(*error);
    } else if (route.access == Access::room_creators) {
        handle_for_creator(call);
    } else if (route.access != Access::room_visitors) {
        route.handler(call);
    } else if (call.match.room) {
        const std::string token = bearer_token(call.request.authorization);
        call.site.archive.check_door(*call.match.room, token, call.if_found<void>(route.handler));
    } else {
        call.refuse_malformed_code();
    }
}

}  // namespace

void answer(Call call) {
    const Route* const route = call.match.route;
    if (route == nullptr) {
        call.refuse_as_unknown();
    } else if (route->access == Access::anyone_if_admin_is_on && !call.site.options.admin_password_hash) {
        call.refuse({ErrorCode::not_found, "The operator's page is off. --admin-password turns it on."});
    } else if (route->method != call.request.method) {
        call.respond(wrong_method(call.match));
    } else if (is_past_allowance(call)) {
        call.refuse({ErrorCode::rate_limited, "Your address asks for too much at once."});
    } else {
        handle_if_allowed(call);
    }
}

void Call::refuse_as_unknown() const {
    refuse(nothing_here(site.options));
}

void Call::refuse_malformed_code() const {
    const bool may_learn = pass.may_learn_of_room(now(), std::nullopt, /*exists=*/false);
    refuse(may_learn ? explain(rooms::StoreFault::not_found) : too_many_wrong_codes());
}

void Call::search_rooms(rooms::Search search, std::function<void(const Call&, const rooms::RoomCards&)> go_on) const {
    auto done = [call = *this, go_on = std::move(go_on)](const rooms::Stored<rooms::RoomCards>& found) {
        found ? go_on(call, *found) : call.refuse(explain(found.error()));
    };
    site.archive.find_rooms(std::move(search), {site.clock.date(), site.directory.uptime()}, std::move(done));
}

void Call::with_game(void (*go_on)(const Call&, const rooms::GameToRead&, const rooms::GameOutline&)) const {
    using MaybeOutline = std::optional<rooms::GameOutline>;
    const auto check = [go_on](const Call& call, const MaybeOutline& outline) {
        const int number = call.match.number;
        if (outline) {
            go_on(call, {*call.match.room, number, outline->moves, outline->version.seed}, *outline);
        } else {
            call.refuse({ErrorCode::game_not_found, fmt::format("The room has no finished game {}.", number)});
        }
    };
    site.archive.outline_game(*match.room, match.number, if_found<MaybeOutline>(check));
}

}  // namespace pasch::net
