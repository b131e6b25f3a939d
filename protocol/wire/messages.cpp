#include "protocol/wire/messages.hpp"

#include <fmt/format.h>

namespace pasch::protocol {
namespace {

void write(JsonWriter& json, const KnockView& knock) {
    json.object([&] {
        json.member("knock", knock.number);
        json.member("name", knock.name);
        json.member("player", knock.player);
    });
}

void write(JsonWriter& json, const RoomView& room) {
    json.object([&] {
        json.member("code", room.code);
        json.member("phase", room.phase);
        json.member("game", room.game);
        json.member("host", room.host);
        json.member("seats", room.seats);
        json.member("waiting", room.waiting);
        protocol::write(json.key("rules"), room.rules);
        json.key("places").object([&] {
            for (const auto& [player, place] : room.places)
                json.key(player).value(place);
        });
        json.member("winners", room.winners);
        json.member("ended_early", room.ended_early);
        json.member("commitment", room.commitment);
        json.member("seed", room.seed);
        json.member("name", room.name);
        json.member("owners", room.owners);
        json.member("closed", room.closed);
        json.key("knocks").array(room.knocks, [&](const KnockView& knock) { write(json, knock); });
        json.member("barred", room.barred);
        json.key("saved_rules").array(room.saved_rules, [&](const SavedRules& saved) { protocol::write(json, saved); });
        json.member("paused", room.paused_by.has_value());
        json.member("paused_by", room.paused_by);
        json.member("hurried", room.hurried);
    });
}

void write(JsonWriter& json, const PlayerView& player) {
    json.object([&] {
        json.member("name", player.name);
        json.member("connected", player.connected);
        json.member("bot", player.bot);
        json.member("bonus_throws", player.bonus_throws);
        json.member("left", player.left);
        json.member("stand_in", player.stand_in);
        json.member("hints", player.hints);
        json.member("member", player.member);
        json.member("colour", player.look.colour);
        json.member("emoji", player.look.emoji);
        protocol::write(json.key("handicap"), player.handicap);
    });
}

void write(JsonWriter& json, const rules::Column& column, const rules::ScoringRules& rules) {
    json.object([&] {
        json.key("fields").object([&] {
            for (const rules::Field field : column.filled())
                json.member(name_of(field), column.points(field));
        });
        write_sums(json, column, rules);
    });
}

void write(JsonWriter& json, const rules::FreshEntry& fresh) {
    json.object([&] {
        json.member("field", fresh.field);
        json.member("column", fresh.column);
        json.member("points", fresh.entry.points);
        json.member("double", fresh.entry.is_double);
        if (fresh.entry.extra > 0) json.member("extra", fresh.entry.extra);
    });
}

void write_members(JsonWriter& json, const rules::Offers& offers) {
    rules::FieldSet doubles;
    json.key("options").object([&] {
        for (const rules::Field field : offers.fields) {
            json.member(name_of(field), offers[field].points);
            if (offers[field].is_double) doubles.insert(field);
        }
    });
    json.member("doubles", doubles);
}

void write_cells(JsonWriter& json, const TurnView& turn) {
    json.key("cells").array(turn.cells, [&](const std::pair<int, rules::Offers>& cells) {
        const rules::Offers& offers = cells.second;
        json.object([&] {
            json.member("column", cells.first);
            write_members(json, offers);
            json.member("extra", offers[*offers.fields.begin()].extra);
        });
    });
}

void write(JsonWriter& json, const TurnView& turn) {
    json.object([&] {
        json.member("step", turn.step);
        json.member("player", turn.player);
        json.member("awaits", turn.awaits);
        json.member("dice", turn.dice);
        json.member("held", turn.held);
        json.member("throws", turn.throws);
        json.member("throws_left", turn.throws_left);
        json.member("columns", turn.columns);
        write_members(json, turn.options);
        if (!turn.cells.empty()) write_cells(json, turn);
        json.member("recipients", turn.recipients);
        json.member("takeback", turn.takeback);
        json.member("deadline", turn.deadline);
        if (turn.entry != nullptr) write(json.key("entry"), *turn.entry);
        if (turn.nudged) json.member("nudged", true);
    });
}

void write(JsonWriter& json, const RoomCard& card) {
    json.object([&] {
        json.member("code", card.code);
        json.member("name", card.name);
        json.member("players", card.players);
        json.member("phase", card.phase);
        json.member("your_turn", card.your_turn);
        json.member("deadline", card.deadline);
        json.member("paused", card.paused);
        json.member("used_at", card.used_at);
        json.member("kept_until", card.kept_until);
    });
}

template <typename View>
void write_or_null(JsonWriter& json, const std::optional<View>& view) {
    view ? write(json, *view) : json.value(nullptr);
}

template <typename View>
void write_entries(JsonWriter& json, const std::vector<Keyed<View>>& entries) {
    json.object([&] {
        for (const auto& [player, view] : entries)
            write_or_null(json.key(player), view);
    });
}

void write_parts(JsonWriter& json, const Parts& parts, bool is_whole) {
    if (parts.room) write(json.key("room"), *parts.room);
    if (is_whole || !parts.players.empty()) write_entries(json.key("players"), parts.players);
    if (is_whole || !parts.sheets.empty()) write_entries(json.key("sheets"), parts.sheets);
    if (is_whole || !parts.turns.empty()) write_entries(json.key("turns"), parts.turns);
    if (parts.has_turn) write_or_null(json.key("turn"), parts.turn);
}

}  // namespace

void write(JsonWriter& json, const SheetView& view) {
    const rules::ScoringRules& scoring = view.game->rules().scoring;
    const rules::Sheet& sheet = view.game->player(view.seat).sheet;
    json.object([&] {
        json.key("columns").array(sheet, [&](const rules::Column& column) { write(json, column, scoring); });
        json.member("total", view.game->total(view.seat));
    });
}

void write(JsonWriter& json, const SavedRules& saved) {
    json.object([&] {
        json.member("name", saved.name);
        write(json.key("rules"), saved.rules);
    });
}

void write_sums(JsonWriter& json, const rules::Column& column, const rules::ScoringRules& rules) {
    json.member("upper", column.upper());
    json.member("upper_bonus", rules::upper_bonus_for(rules, column.upper()));
    json.member("lower", column.lower());
    if (column.extra() > 0) json.member("extra", column.extra());
    json.member("total", column.total(rules));
}

std::string encode_card(const RoomCard& card) {
    JsonWriter json;
    write(json, card);
    return json.take();
}

std::string encode_cards(std::span<const std::optional<RoomCard>> cards, Time now) {
    return json_object([&](JsonWriter& json) {
        json.member("now", now);
        json.key("rooms").array(cards, [&](const std::optional<RoomCard>& card) { write_or_null(json, card); });
    });
}

std::string encode_notify(const NotifyView& view) {
    return json_object([&](JsonWriter& json) {
        json.member("type", "notify");
        json.member("push_key", view.push_key);
        json.member("devices", view.devices);
        json.member("ntfy_url", view.ntfy_url);
        json.member("topic", view.topic);
    });
}

std::string encode_knocking(int knock) {
    return json_object([&](JsonWriter& json) {
        json.member("type", "knocking");
        json.member("knock", knock);
    });
}

std::string encode_welcome(const Welcome& welcome) {
    return json_object([&](JsonWriter& json) {
        json.member("type", "welcome");
        json.member("protocol", version);
        json.member("player", welcome.player);
        json.member("token", welcome.token);
        json.member("now", welcome.now);
        json.key("chat").array(welcome.chat, [&](const ChatLine& line) { write(json, Event(line)); });
        json.key("log").array(welcome.log, [&](const LoggedMove& move) {
            json.object([&] { write_members(json, move, *welcome.setup); });
        });
    });
}

std::string encode_state(std::int64_t rev, const Parts& whole) {
    return json_object([&](JsonWriter& json) {
        json.member("type", "state");
        json.member("rev", rev);
        write_parts(json, whole, /*is_whole=*/true);
    });
}

std::string encode_update(std::int64_t rev, const Event& event, const Parts& changed) {
    return json_object([&](JsonWriter& json) {
        json.member("type", "update");
        json.member("rev", rev);
        write(json.key("event"), event);
        write_parts(json, changed, /*is_whole=*/false);
    });
}

std::string encode_own_turn(const std::optional<TurnView>& turn) {
    if (!turn || turn->awaits == rules::Awaits::round) return "null";
    JsonWriter json;
    write(json, *turn);
    return json.take();
}

std::string with_own_turn(std::string_view update, std::string_view own_turn) {
    update.remove_suffix(1);
    return fmt::format(R"({},"turn":{}}})", update, own_turn);
}

std::string encode_error(const Error& error, MessageId id) {
    return json_object([&](JsonWriter& json) {
        json.member("type", "error");
        json.member("code", error.code);
        json.member("message", error.message);
        json.member("id", id);
    });
}

std::string encode_pong(Time now) {
    return json_object([&](JsonWriter& json) {
        json.member("type", "pong");
        json.member("now", now);
    });
}

std::string encode_seat_token(PlayerId player, std::string_view token) {
    return json_object([&](JsonWriter& json) {
        json.member("type", "seat_token");
        json.member("player", player);
        json.member("token", token);
    });
}

std::string encode_reaction(PlayerId player, Reaction reaction) {
    return json_object([&](JsonWriter& json) {
        json.member("type", "reaction");
        json.member("player", player);
        json.member("reaction", reaction);
    });
}

std::string encode_storage(bool ok) {
    return json_object([&](JsonWriter& json) {
        json.member("type", "storage");
        json.member("ok", ok);
    });
}

std::string encode_failure(const Error& error, std::optional<double> progress) {
    return json_object([&](JsonWriter& json) {
        json.member("code", error.code);
        json.member("message", error.message);
        if (progress) json.member("progress", *progress);
    });
}

}  // namespace pasch::protocol
