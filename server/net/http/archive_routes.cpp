#include "net/http/archive_routes.hpp"

#include <fmt/format.h>

#include "protocol/records/record_json.hpp"
#include "rooms/costs.hpp"

namespace pasch::net {
namespace {

using Kind = Route::Kind;
using MaybeRecord = std::optional<protocol::Record>;
using protocol::Language;

Language language_of(const Route& route, const HttpRequest& request) {
    const std::string_view wanted = route.language.empty() ? request.accept_language : route.language;
    return wanted.starts_with("de") ? Language::german : Language::english;
}

void name_download(HttpResponse& response, const protocol::Record& record, std::string_view extension) {
    const std::string file = fmt::format("pasch-{}-{}.{}", record.room, record.setup.number, extension);
    response.headers.emplace_back("Content-Disposition", fmt::format(R"(attachment; filename="{}")", file));
}

}  // namespace

template <typename Value, typename Present>
rooms::WhenStored<Value> ArchiveRoutes::answering(const RateLimiter::Pass& pass, Respond respond,
                                                  const Present& present) {
    return [this, &pass, respond = std::move(respond), present](rooms::Stored<Value>&& stored) {
        const bool room_exists = stored.has_value() || stored.error() != rooms::StoreFault::not_found;
        if (!pass.may_learn_of_room(clock_.now(), room_exists)) {
            respond(failure(too_many_wrong_codes()));
            return;
        }
        HttpResponse response = stored ? present(std::move(*stored)) : failure(explain(stored.error()));
        pass.note_work(clock_.now(), rooms::work_for_bytes(response.body.size()));
        respond(std::move(response));
    };
}

void ArchiveRoutes::answer(const Route& route, const HttpRequest& request, const RateLimiter::Pass& pass,
                           Respond respond) {
    const auto present_page = [](const auto& page) { return HttpResponse{.body = protocol::encode_page(page)}; };
    const auto present_record = [this, route, &pass, language = language_of(route, request)](MaybeRecord record) {
        if (!record)
            return failure(
                {ErrorCode::game_not_found, fmt::format("The room has no finished game {}.", *route.number)});
        pass.note_work(clock_.now(), rooms::work_for(*record));
        return present_game(route, language, std::move(*record));
    };

    if (!route.room) {
        answering<rooms::League>(pass, std::move(respond), present_page)(std::unexpected(rooms::StoreFault::not_found));
    } else if (route.kind == Kind::history) {
        archive_.load_history(*route.room, route.number,
                              answering<rooms::History>(pass, std::move(respond), present_page));
    } else if (route.kind == Kind::league) {
        archive_.load_league(*route.room, route.number.value_or(1),
                             answering<rooms::League>(pass, std::move(respond), present_page));
    } else if (route.kind == Kind::standings) {
        const protocol::StandingsQuery query{route.season.value_or(protocol::all_time), route.rule_set,
                                             route.number.value_or(1)};
        archive_.load_standings(*route.room, query,
                                answering<protocol::Standings>(pass, std::move(respond), present_page));
    } else if (route.kind == Kind::find) {
        find_room(*route.room, request, pass, std::move(respond));
    } else {
        archive_.load_record(*route.room, *route.number,
                             answering<MaybeRecord>(pass, std::move(respond), present_record));
    }
}

void ArchiveRoutes::find_room(const rooms::RoomCode& code, const HttpRequest& request, const RateLimiter::Pass& pass,
                              Respond respond) {
    const auto search = protocol::decode_search(request.body);
    if (!search) {
        respond(failure(search.error()));
        return;
    }
    const auto present = [](const protocol::RoomCard& card) { return HttpResponse{.body = encode_card(card)}; };
    archive_.find_room(code, *search, clock_.date(), answering<protocol::RoomCard>(pass, std::move(respond), present));
}

HttpResponse ArchiveRoutes::present_game(const Route& route, Language language, protocol::Record record) {
    if (route.kind == Kind::review) return coach_routes_.review(std::move(record));
    const bool is_csv = route.kind == Kind::score_sheet;
    HttpResponse response{.body = is_csv ? encode_score_sheet(record, language) : encode_record(record)};
    if (is_csv) response.content_type = "text/csv; charset=utf-8";
    name_download(response, record, is_csv ? "csv" : "json");
    return response;
}

}  // namespace pasch::net
