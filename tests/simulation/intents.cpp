#include "simulation/intents.hpp"

#include <algorithm>
#include <array>

#include <nlohmann/json.hpp>

#include "protocol/wire/rules_json.hpp"

namespace pasch::tests {
namespace {

/// Most games are short, so that a soak sees many. The small straight makes doubles common.
rules::HouseRules any_rules(Random& random) {
    rules::HouseRules rules = draw_rules(random.in_range());
    if (!random.one_in(200)) {
        rules.scoring.fields = {rules::Field::small_straight};
        if (random.one_in(2)) rules.scoring.fields.insert(static_cast<rules::Field>(random.below(rules::field_count)));
    }
    rules.scoring.double_first_throw = !random.one_in(10);
    rules.scoring.upper_threshold = random.between(1, 12);
    rules.columns = random.one_in(6) ? random.between(2, 3) : 1;
    if (random.one_in(2)) rules.gift_choice = rules::GiftChoice::giver;
    rules.starting_bonus_throws = random.below(3);
    rules.turn_seconds = random.one_in(2) ? 0 : random.between(5, 60);
    rules.hints = random.one_in(3);
    return rules;
}

std::string configure(Random& random) {
    return protocol::json_object([&](protocol::JsonWriter& json) {
        json.member("type", "configure");
        write(json.key("rules"), any_rules(random));
    });
}

std::string any_level(Random& random) {
    constexpr std::array levels{"easy", "medium", "expert"};
    return random.among(levels);
}

std::string add_bot(Random& random) {
    return Json{{"type", "add_bot"}, {"level", any_level(random)}}.dump();
}

std::string stand_in(const Json& player, Random& random) {
    const Json level = random.one_in(5) ? Json() : Json(any_level(random));
    return Json{{"type", "stand_in"}, {"player", player}, {"level", level}}.dump();
}

Json shuffled(Json items, Random& random) {
    for (std::size_t left = items.size(); left > 1; --left) {
        std::swap(items[left - 1], items[random.below(static_cast<int>(left))]);
    }
    return items;
}

/// Never all five.
Json any_holds(Random& random) {
    Json held = Json::array();
    for (const int position : rules::Held::from_bits(random.below(31)))
        held.push_back(position);
    return held;
}

Json gift(const View& view, Random& random) {
    const Json recipients = shuffled(view.turn().at("recipients"), random);
    const bool is_split = view.room().at("rules").at("gift_policy") == "split";
    return {{"type", "gift"}, {"to", Json::array({recipients.at(0), recipients.at(is_split ? 1 : 0)})}};
}

Json score(const View& view, const std::string& me, Random& random) {
    const Json& turn = view.turn();
    const std::string field = turn.at("doubles").empty()
                                  ? random.among(turn.at("options").get_ref<const Json::object_t&>()).first
                                  : random.among(turn.at("doubles")).get<std::string>();
    for (const Json& column : shuffled(turn.at("columns"), random)) {
        if (view.sheet(me).at("columns").at(column.get<int>()).at("fields").contains(field)) continue;
        return {{"type", "score"}, {"field", field}, {"column", column}};
    }
    throw std::logic_error("Expected that every option is open in one of the turn's columns");
}

Json move(const View& view, const std::string& me, Random& random) {
    const Json& turn = view.turn();
    if (turn.at("awaits") == "gift") return gift(view, random);
    if (view.room().at("rules").at("hints") == true && random.one_in(5)) return {{"type", "hint"}};
    if (turn.at("throws") == 0) return {{"type", "roll"}, {"nonce", std::to_string(random.below(1000))}};

    const bool needs_bonus = turn.at("throws_left") == 0;
    const bool may_throw = !needs_bonus || view.player(me).at("bonus_throws") > 0;
    if (!may_throw || !turn.at("doubles").empty() || random.one_in(2)) return score(view, me, random);
    if (random.one_in(4)) return {{"type", "hold"}, {"held", any_holds(random)}};
    return {{"type", "roll"}, {"held", any_holds(random)}, {"bonus", needs_bonus}};
}

std::string at_step(Json message, const View& view) {
    message["step"] = view.turn().is_null() ? Json(0) : view.turn().at("step");
    return message.dump();
}

std::string offered(Json move, const View& view) {
    move["id"] = offered_move_id;
    return at_step(std::move(move), view);
}

std::string about(std::string_view type, const Json& player) {
    return Json{{"type", type}, {"player", player}}.dump();
}

std::optional<std::string> due_from_host(const View& view, Random& random) {
    const Json& room = view.room();
    if (room.at("phase") == "finished") return R"({"type":"rematch"})";
    if (room.at("phase") == "playing") {
        const Json& mover = view.turn().at("player");
        if (view.player(mover).at("connected") == true || !random.one_in(4)) return std::nullopt;
        return random.one_in(2) ? about("hand_over", mover) : stand_in(mover, random);
    }
    if (room.at("seats").size() < 5 && random.one_in(15)) return add_bot(random);
    if (room.at("seats").size() < 2) return std::nullopt;
    const bool is_new_room = room.at("game") == 0 && room.at("rules").at("upper_threshold") == 65;
    return is_new_room || random.one_in(3) ? configure(random) : R"({"type":"start"})";
}

}  // namespace

std::string any_join(Random& random) {
    if (random.one_in(10)) return R"({"type":"join","spectate":true})";
    const std::string name = (random.one_in(2) ? "Jörg " : "JÖRG ") + std::to_string(random.below(20));
    return Json{{"type", "join"}, {"name", name}, {"next_game", !random.one_in(4)}}.dump();
}

std::optional<std::string> due_message(const View& view, const std::string& me, Random& random) {
    const Json& turn = view.turn();
    if (!turn.is_null()) {
        if (turn.at("takeback") == me && random.one_in(5)) return offered({{"type", "takeback"}}, view);
        if (turn.at("player") == me) return offered(move(view, me, random), view);
    }
    if (view.room().at("host") == me) return due_from_host(view, random);
    return std::nullopt;
}

std::string whim(const View& view, Random& random) {
    const Json& seats = view.room().at("seats");
    const Json& waiting = view.room().at("waiting");
    const Json& group = waiting.empty() || random.one_in(2) ? seats : waiting;
    const Json someone = group.empty() ? Json("p1") : random.among(group);
    switch (random.below(24)) {
        case 0: return R"({"type":"leave"})";
        case 1: return about("remove", someone);
        case 2: return about("hand_over", someone);
        case 3: return R"({"type":"end_game"})";
        case 4: return R"({"type":"rematch"})";
        case 5: return configure(random);
        case 6: return Json{{"type", "reorder"}, {"seats", shuffled(seats, random)}}.dump();
        case 7: return Json{{"type", "chat"}, {"text", "Pasch " + std::to_string(random.below(100))}}.dump();
        case 8: return any_join(random);
        case 9: return random.one_in(2) ? R"({"type":"ping"})" : R"({"type":"roll",)";
        case 10: return at_step({{"type", "roll"}, {"bonus", random.one_in(2)}}, view);
        case 11: return at_step({{"type", "score"}, {"field", "small_straight"}, {"column", random.below(3)}}, view);
        case 12: return at_step({{"type", "gift"}, {"to", Json::array({someone, someone})}}, view);
        case 13: return add_bot(random);
        case 14: return stand_in(someone, random);
        case 15: return at_step({{"type", "hint"}}, view);
        case 16: return R"({"type":"claim_host"})";
        case 17: return R"({"type":"react","reaction":"wow"})";
        default: return at_step({{"type", "takeback"}}, view);
    }
}

}  // namespace pasch::tests
