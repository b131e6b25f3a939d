#include "protocol/wire/commands.hpp"

#include "protocol/wire/json_reader.hpp"

namespace pasch::protocol {
namespace {

bool is_only_spaces(std::string_view typed) {
    return typed.find_first_not_of(' ') == std::string_view::npos;
}

}  // namespace

std::expected<std::string, std::string> check_new_token(std::string_view token) {
    constexpr std::size_t digits = 32;
    if (token.size() != digits || token.find_first_not_of("0123456789abcdef") != std::string_view::npos) {
        return std::unexpected("takes 32 random hex digits, in lower case");
    }
    return std::string(token);
}

std::expected<std::string, std::string> clean_name_or_none(std::string_view typed) {
    return is_only_spaces(typed) ? "" : clean_name(typed);
}

std::expected<std::string, std::string> clean_emoji_or_none(std::string_view typed) {
    return is_only_spaces(typed) ? "" : clean_emoji(typed);
}

void check_json(const JsonReader& json, const Join& join) {
    if (join.daily && (!join.token || join.spectate || !join.new_token.empty()))
        json["daily"].complain("takes a `token`, and nothing else");
    if (join.name.has_value() == (join.token || join.spectate)) {
        json["join"].complain("takes either `name`, or `token` or `\"spectate\":true`");
    }
}

void check_json(const JsonReader& json, const Nudge& nudge) {
    if (nudge.player == PlayerId::nobody) json["player"].complain("takes a player id such as p1");
}

void check_json(const JsonReader& json, const Knock& knock) {
    if (!knock.watch && !knock.name) json["name"].complain("is missing: it takes a string");
}

void check_json(const JsonReader& json, const Merge& merge) {
    if (merge.from ? !merge.to : merge.name.empty() || merge.into.empty()) {
        json["merge"].complain("takes either `name` and `into`, or `from` and `to`");
    }
}

Request decode_request(std::string_view text) {
    JsonDocument document(text);
    MessageId id;
    if (const JsonReader given = document.root()["id"]) {
        if (const auto number = document.checked(given.any_integer())) id = *number;
    }
    auto command = document.checked(document.root().as<Command>());
    if (!command) return {id, refusal(ErrorCode::bad_message, command.error())};
    return {id, std::move(*command)};
}

}  // namespace pasch::protocol
