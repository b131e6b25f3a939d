#include "net/http/http.hpp"

#include <algorithm>

#include <boost/algorithm/string/predicate.hpp>

#include "protocol/wire/http_bodies.hpp"
#include "protocol/wire/json_writer.hpp"

namespace pasch::net {
namespace {

int status_of(ErrorCode code) {
    switch (code) {
        case ErrorCode::door_closed:
        case ErrorCode::not_member:
        case ErrorCode::not_owner:
        case ErrorCode::unconfirmed:
        case ErrorCode::bad_password: return 403;
        case ErrorCode::not_found:
        case ErrorCode::game_not_found:
        case ErrorCode::room_not_found: return 404;
        case ErrorCode::method_not_allowed: return 405;
        case ErrorCode::too_large: return 413;
        case ErrorCode::upgrade_required: return 426;
        case ErrorCode::rate_limited: return 429;
        case ErrorCode::room_damaged: return 500;
        case ErrorCode::coach_busy:
        case ErrorCode::storage_failed:
        case ErrorCode::server_full: return 503;
        default: return 400;
    }
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

}  // namespace

HttpResponse failure(const Error& error, std::chrono::seconds retry_after) {
    HttpResponse response{
        .status = status_of(error.code), .body = encode(protocol::HttpFailure{error}), .refusal = error.code};
    if (response.status == 429 || response.status == 503) {
        response.headers.emplace_back("Retry-After", std::to_string(retry_after.count()));
    }
    return response;
}

std::string bearer_token(std::string_view authorization) {
    constexpr std::string_view scheme = "Bearer ";
    return boost::algorithm::istarts_with(authorization, scheme)
               ? std::string(trimmed(authorization.substr(scheme.size())))
               : "";
}

std::vector<std::string_view> list_items(std::string_view header, char separator) {
    std::vector<std::string_view> items;
    while (!header.empty()) {
        const std::size_t end = std::min(header.find(separator), header.size());
        items.push_back(trimmed(header.substr(0, end)));
        header.remove_prefix(std::min(end + 1, header.size()));
    }
    return items;
}

}  // namespace pasch::net
