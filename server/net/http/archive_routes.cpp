// The routes about a room's past, and those that find rooms by their tokens.

#include <fmt/format.h>

#include "net/http/handlers.hpp"
#include "protocol/records/record_csv.hpp"
#include "protocol/records/record_json.hpp"
#include "protocol/wire/json_writer.hpp"
#include "protocol/wire/names.hpp"

namespace pasch::net {
namespace {

using protocol::Language;

Language language_of(const Call& call) {
    const std::string chosen = call.match.parameter("lang").value_or("");
    const std::string_view wanted = chosen.empty() ? call.request.accept_language : chosen;
    return protocol::from_name<Language>(wanted.substr(0, wanted.find_first_of("-_,; "))).value_or(Language::en);
}

constexpr auto send_json = [](const Call& call, const auto& answer) { call.respond({.body = encode(answer)}); };

constexpr std::string_view csv_type = "text/csv; charset=utf-8";

std::pair<std::string_view, std::string> saved_as(const std::string& file) {
    return {"Content-Disposition", fmt::format(R"(attachment; filename="{}")", file)};
}

void download(const Call& call, const rooms::GameToRead& game, std::string_view extension,
              std::string_view content_type, rooms::Encode encode) {
    const std::string file = fmt::format("pasch-{}-{}.{}", game.room.text(), game.number, extension);
    const auto send = [content_type, file](const Call& found, std::shared_ptr<rooms::Document> document) {
        found.respond({.content_type = content_type, .headers = {saved_as(file)}, .document = std::move(document)});
    };
    call.site.archive.write_document(game, std::move(encode), call.if_found<std::shared_ptr<rooms::Document>>(send));
}

void download_record(const Call& call, const rooms::GameToRead& game, const rooms::GameOutline&) {
    download(call, game, "json", "application/json", protocol::write_record);
}

void download_score_sheet(const Call& call, const rooms::GameToRead& game, const rooms::GameOutline&) {
    const auto as_csv = [language = language_of(call)](const protocol::Record& record, const auto& take_piece) {
        take_piece(encode_score_sheet(record, language));
    };
    download(call, game, "csv", csv_type, as_csv);
}

void send_one_card(const Call& call, const rooms::RoomCards& found) {
    call.if_found<protocol::RoomCard>(send_json)(found.front());
}

/// Each card needs its room's token, so a wrong code in the list does not count as a guess.
void send_all_cards(const Call& call, const rooms::RoomCards& found) {
    std::vector<std::optional<protocol::RoomCard>> cards;
    cards.reserve(found.size());
    for (const rooms::Stored<protocol::RoomCard>& card : found)
        cards.push_back(card ? std::optional(*card) : std::nullopt);
    call.respond({.body = encode(protocol::FoundRooms{call.site.clock.date(), std::move(cards)})});
}

}  // namespace

void find_room(const Call& call) {
    if (const auto body = call.body_for_room<protocol::FindRequest>())
        call.search_rooms({{{call.match.room->text(), body->token}}, body->restore}, send_one_card);
}

void find_all_rooms(const Call& call) {
    if (auto body = call.body_for_room<protocol::FindAllRequest>())
        call.search_rooms({std::move(body->seats)}, send_all_cards);
}

void send_history(const Call& call) {
    const std::optional<int> from = call.match.number_parameter("from");
    call.site.archive.load_history(*call.match.room, from, call.if_found<rooms::History>(send_json));
}

void send_standings(const Call& call) {
    const RouteMatch& match = call.match;
    const protocol::StandingsQuery query{match.number_parameter("season").value_or(protocol::all_time),
                                         match.number_parameter("rule_set"),
                                         match.number_parameter("from").value_or(1)};
    call.site.archive.load_standings(*match.room, query, call.if_found<protocol::Standings>(send_json));
}

void send_form(const Call& call) {
    const protocol::FormQuery query{rooms::PlayerId{call.match.number}, call.match.number_parameter("rule_set")};
    call.site.archive.load_form(*call.match.room, query, call.if_found<protocol::Form>(send_json));
}

void send_results(const Call& call) {
    const auto send = [](const Call& found, std::string text) {
        const std::string file = fmt::format("pasch-{}.csv", found.match.room->text());
        found.respond({.content_type = csv_type, .headers = {saved_as(file)}, .body = std::move(text)});
    };
    call.site.archive.write_results(*call.match.room, language_of(call), call.if_found<std::string>(send));
}

void send_record(const Call& call) {
    call.with_game(download_record);
}

void send_score_sheet(const Call& call) {
    call.with_game(download_score_sheet);
}

}  // namespace pasch::net
