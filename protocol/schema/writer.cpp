// Prints the JSON Schema that follows from the described structs, and from the rows of fields, house rules and presets.
// update.mjs adds the descriptions.

#include <iostream>

#include "protocol/records/daily.hpp"
#include "protocol/records/form.hpp"
#include "protocol/records/paper.hpp"
#include "protocol/records/record_json.hpp"
#include "protocol/records/standings.hpp"
#include "protocol/schema/definitions.hpp"
#include "protocol/wire/admin.hpp"
#include "protocol/wire/http_bodies.hpp"
#include "protocol/wire/messages.hpp"

namespace pasch::protocol {
namespace {

Json as_written(const auto& value) {
    return Json::parse(encode(value));
}

Json set_of(Json item) {
    Json schema = list_of(std::move(item));
    schema["uniqueItems"] = true;
    return schema;
}

Json with_description(const char* description, Json schema) {
    schema["description"] = description;
    return schema;
}

Json schema_of_rule(const rules::RuleDetails& rule, int) {
    return rule.or_zero ? Json{{"anyOf", {{{"const", 0}}, integer_in(rule.range)}}} : integer_in(rule.range);
}

Json schema_of_rule(const rules::RuleDetails&, bool) {
    return {{"type", "boolean"}};
}

template <Named Enum>
Json schema_of_rule(const rules::RuleDetails&, Enum) {
    return one_of_names(names<Enum>);
}

Json schema_of_rule(const rules::RuleDetails&, rules::FieldSet) {
    Json schema = set_of(reference("field"));
    schema["minItems"] = 1;
    return schema;
}

Json schema_of_rule(const rules::RuleDetails& rule, const rules::RedPoints&) {
    Json schema{{"type", "object"}};
    for (const rules::Field field : rules::red_fields)
        schema["properties"][std::string(name_of(field))] = integer_in(rule.range);
    return schema;
}

template <typename Value, Value Usual>
Json schema_of_rule(const rules::RuleDetails& rule, const rules::PerColumn<Value, Usual>&) {
    return list_of(schema_of_rule(rule, Usual), rules::most_columns);
}

void define_rules(Definitions& definitions) {
    const rules::HouseRules defaults;
    const Json written = as_written(defaults);
    Json some{{"description", "Any of the house rules; see docs/rules.md."}, {"type", "object"}};
    Json all = reference("some_rules");
    all["type"] = "object";
    rules::for_each_rule([&](const auto& rule) {
        const std::string key(rule.key);
        some["properties"][key] = schema_of_rule(rule, rule.in(defaults));
        some["properties"][key]["default"] = written[key];
        all["required"].push_back(key);
    });
    definitions.name<rules::Field>("field", {{"enum", as_written(in_sheet_order(rules::FieldSet::all()))}});
    definitions.name<GivenRules>("some_rules", some);
    definitions.name<rules::HouseRules>("all_rules", all);
}

/// No message holds these. The page takes them from the schema.
void define_constants(Definitions& definitions) {
    const auto define = [&](const char* name, const char* description, const Json& value) {
        definitions.add(name, with_description(description, {{"const", value}}));
    };
    Json fields = Json::array();
    for (const rules::FieldRow& row : rules::field_rows) {
        const char* const section = row.section == rules::Section::upper ? "upper" : "lower";
        fields.push_back({{"id", name_of(row.field)}, {"section", section}, {"example", row.example}});
    }
    define("field_rows", "No message: every field in the order of the sheet, with faces that fit it.", fields);

    Json needs;
    rules::for_each_rule([&](const auto& rule) {
        if (!rule.needs.empty()) needs[std::string(rule.key)] = as_written(in_sheet_order(rule.needs));
    });
    define("rule_needs", "No message: these rules have an effect only with one of these fields in play.", needs);

    Json presets;
    for (const rules::Preset& preset : rules::presets())
        presets[std::string(preset.name)] = as_written(GivenRules(preset.change));
    define("presets", "No message: what each preset sets.", presets);
}

/// The types that have a form of their own, or deserve a name.
void define_values(Definitions& definitions) {
    const auto text_like = [](const char* pattern) { return Json{{"type", "string"}, {"pattern", pattern}}; };
    definitions.name<PlayerId>("player_id", text_like("^p[1-9][0-9]*$"));
    definitions.name<Bytes32>("hex_32_bytes", text_like("^[0-9a-f]{64}$"));
    definitions.name<Language>("language",
                               with_description("The code of one of the server's languages.", {{"type", "string"}}));
    definitions.name<DeviceId>("device_id", integer_in(rules::Range{1, any_count.max}));
    definitions.name<Time>("time", with_description("Milliseconds since 1970 on the server's clock.", integer_in({})));
    definitions.name<rules::Held>("held", set_of(integer_in(rules::Range{0, rules::dice_count - 1})));
    definitions.name<rules::ColumnSet>("column_indexes", set_of(integer_in(column_indexes)));
    definitions.name<rules::FieldSet>("fields", set_of(reference("field")));
    definitions.name<rules::Dice>("dice", list_of(integer_in(faces), rules::dice_count));
    definitions["dice"]["minItems"] = rules::dice_count;
    definitions.name<Recipients>("recipients", {{"anyOf", {list_of(reference("player_id")), {{"const", "all"}}}}});
    definitions.name<BotLevel>("bot_level");
    definitions.name<Reaction>("reaction");
    definitions.name<Phase>("phase");

    // `by` is never `host`: events say that with `by_host` or `removed`.
    definitions.name<Actor>("by");
    definitions["by"]["enum"].erase(static_cast<std::size_t>(Actor::host));
    const auto sent_by_socket = std::span(names<ErrorCode>).first(static_cast<std::size_t>(ErrorCode::not_found));
    definitions.name<ErrorCode>("error_code", one_of_names(sent_by_socket));
}

void define_messages(Definitions& definitions) {
    definitions.name<Reason>("reason");
    definitions.name<RatedMoveView>("rated_move");
    definitions.name<ChatLine>("chat_event");
    definitions.name<Event>("event");
    definitions.name<Command>("client_message");
    definitions.name<ServerMessage>("server_message");

    definitions.add("message_id",
                    with_description("Chosen by the client, and echoed in the error that its message causes.",
                                     {{"type", "integer"}}));
    for (Json& command : definitions["client_message"]["oneOf"])
        command["properties"]["id"] = reference("message_id");
    for (Json& message : definitions["server_message"]["oneOf"]) {
        if (message["$comment"] == "Refusal") message["properties"]["id"]["anyOf"][0] = reference("message_id");
    }
}

void define_http_bodies(Definitions& definitions) {
    definitions.name<HttpFailure>("http_failure");
    definitions["http_failure"]["properties"]["code"] = one_of_names(names<ErrorCode>);
    definitions.name<NewRoom>("create_room_request");
    definitions.name<CreatedRoom>("create_room_response");
    definitions.name<RoomCard>("find_room_response");
    definitions.include<FindRequest, FindAllRequest, FoundRooms, NotifyAllRequest, NotifiedSeats, SpareSeats, Approach,
                        AdviceRequest, AdviceView, GameRecord, GameReview, History, Standings, Form, ImportedResults,
                        BadResults, DailyStandings, DailyReview>();
    definitions["bad_results"]["properties"]["code"] = {{"const", "bad_results"}};
    definitions.include<AdminOrder, Overview, BackupRooms, RestorePreview, OrderDone>();
}

Json schema() {
    Definitions definitions;
    define_rules(definitions);
    define_values(definitions);
    define_messages(definitions);
    define_http_bodies(definitions);
    define_constants(definitions);
    return {{"$schema", "https://json-schema.org/draft/2020-12/schema"},
            {"title", "Pasch protocol, version " + std::to_string(version)},
            {"description",
             "One WebSocket message. $defs also has the bodies of the HTTP routes; those of /api/admin may change. "
             "Later releases may add members and message types. Written by ./run schema."},
            {"anyOf", {reference("client_message"), reference("server_message")}},
            {"$defs", definitions.all()}};
}

}  // namespace
}  // namespace pasch::protocol

int main() {
    std::cout << pasch::protocol::schema() << '\n';
}
