#include "simulation/intents.hpp"

#include <algorithm>
#include <array>

#include <nlohmann/json.hpp>

#include "protocol/wire/json_writer.hpp"
#include "protocol/wire/rules_json.hpp"

namespace pasch::tests {
namespace {

std::string configure(Random& random) {
    return R"({"type":"configure","rules":)" + protocol::encode(any_rules(random)) + "}";
}

std::string any_level(Random& random) {
    constexpr std::array levels{"easy", "medium", "expert", "champion"};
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
    const auto any_field = [&](const Json& offers) {
        return offers.at("doubles").empty() ? random.among(offers.at("options").get_ref<const Json::object_t&>()).first
                                            : random.among(offers.at("doubles")).get<std::string>();
    };
    if (turn.contains("cells") && random.one_in(2)) {
        const Json& cells = random.among(turn.at("cells"));
        return {{"type", "score"}, {"field", any_field(cells)}, {"column", cells.at("column")}};
    }

    // As a program that knows nothing of `cells`.
    const std::string field = any_field(turn);
    for (const Json& column : turn.contains("cells") ? turn.at("columns") : shuffled(turn.at("columns"), random)) {
        if (view.sheet(me).at("columns").at(column.get<int>()).at("fields").contains(field)) continue;
        return {{"type", "score"}, {"field", field}, {"column", column}};
    }
    throw std::logic_error("Expected that every option is open in one of the turn's columns");
}

Json written(const View& view, const Json& turn, Random& random) {
    const std::string me = turn.at("player");
    const auto& [field, values] = random.among(turn.at("values").get_ref<const Json::object_t&>());
    const Json& points = random.among(values);
    const Json& doubles = view.room().at("values").at("doubles");
    const bool may_be_double = doubles.contains(field) && std::ranges::count(doubles.at(field), points) > 0;
    const int stock = may_be_double ? 0 : view.player(me).at("bonus_throws").get<int>();
    for (const Json& column : turn.at("columns")) {
        if (std::ranges::count(view.sheet(me).at("columns").at(column.get<int>()).at("next"), Json(field)) == 0)
            continue;
        return {{"type", "write"},
                {"field", field},
                {"points", points},
                {"column", column},
                {"bonus_throws", random.below(stock + 1)}};
    }
    throw std::logic_error("Expected that every value is for a field that is next in one of the turn's columns");
}

/// For anyone, in any state of the game.
Json written_on_a_whim(const Json& player, Random& random) {
    constexpr std::array points{0, 30, 60};
    Json message{{"type", random.one_in(3) ? "write" : "correct"},
                 {"field", "small_straight"},
                 {"points", random.among(points)},
                 {"bonus_throws", random.below(4) / 3},
                 {"anyway", random.one_in(2)}};
    if (random.one_in(2)) message["player"] = player;
    if (random.one_in(10)) message["from"] = "five_of_a_kind";
    return message;
}

Json move(const View& view, const std::string& me, Random& random) {
    const Json& turn = view.turn();
    if (turn.at("awaits") == "gift") return gift(view, random);
    if (turn.contains("values")) return written(view, turn, random);
    const Json& handicap = view.player(me).at("handicap");
    const bool may_ask =
        view.room().at("rules").at("hints") == true || (!handicap.is_null() && handicap.at("hints") == true);
    if (may_ask && random.one_in(5)) return {{"type", "hint"}};
    if (turn.at("throws") == 0) return {{"type", "roll"}, {"nonce", std::to_string(random.below(1000))}};

    const bool needs_bonus = turn.at("throws_left") == 0;
    const bool may_throw = !needs_bonus || view.player(me).at("bonus_throws") > 0;
    if (!may_throw || !turn.at("doubles").empty() || random.one_in(2)) return score(view, me, random);
    if (random.one_in(4)) return {{"type", "hold"}, {"held", any_holds(random)}};
    return {{"type", "roll"}, {"held", any_holds(random)}, {"bonus", needs_bonus}};
}

std::string at_step(Json message, const Json* turn) {
    message["step"] = turn == nullptr ? Json(0) : turn->at("step");
    return message.dump();
}

std::string offered(Json move, const Json& turn) {
    move["id"] = offered_move_id;
    return at_step(std::move(move), &turn);
}

std::string about(std::string_view type, const Json& player) {
    return Json{{"type", type}, {"player", player}}.dump();
}

Json anyone_in(const View& view, Random& random) {
    const Json& waiting = view.room().at("waiting");
    const Json& group = waiting.empty() || random.one_in(2) ? view.room().at("seats") : waiting;
    return group.empty() ? Json("p1") : random.among(group);
}

std::string own_dice(const Json& player, Random& random) {
    return Json{{"type", "own_dice"}, {"player", player}, {"own", !random.one_in(4)}}.dump();
}

std::string deal_in(const Json& player, Random& random) {
    return Json{{"type", "deal_in"}, {"player", player}, {"own_dice", random.one_in(4)}}.dump();
}

std::string start(const View& view, Random& random) {
    if (random.one_in(20)) {
        Json others = shuffled(view.room().at("seats"), random);
        others.erase(others.begin());
        return Json{{"type", "start"}, {"solo", true}, {"without", others}}.dump();
    }
    if (random.one_in(2)) return R"({"type":"start"})";
    const Json without = random.one_in(4) ? Json::array({anyone_in(view, random)}) : Json::array();
    return Json{{"type", "start"}, {"without", without}}.dump();
}

std::string answer_knock(const View& view, Random& random) {
    const Json& knocks = view.room().at("knocks");
    const Json knock = knocks.empty() ? Json(1000) : random.among(knocks).at("knock");
    return Json{{"type", "admit"}, {"knock", knock}, {"ok", !random.one_in(4)}}.dump();
}

std::string rules_matter(const View& view, Random& random) {
    if (random.one_in(2)) {
        return Json{{"type", random.one_in(3) ? "forget_rules" : "save_rules"}, {"name", any_name(random)}}.dump();
    }
    const Json handicap{{"type", "handicap"},
                        {"player", anyone_in(view, random)},
                        {"bonus_throws", random.below(3)},
                        {"points", 20 * random.below(3)},
                        {"hints", random.one_in(2)}};
    return handicap.dump();
}

std::string device_matter(const View& view, Random& random) {
    const Json& listed = view.room().at(random.one_in(4) ? "screens" : "unconfirmed");
    const Json device =
        listed.empty() || random.one_in(3) ? Json(random.between(1, 8)) : random.among(listed).at("device");
    return Json{{"type", random.one_in(2) ? "remove_device" : "confirm_device"}, {"device", device}}.dump();
}

std::string club_matter(const View& view, Random& random) {
    const Json someone = anyone_in(view, random);
    switch (random.below(13)) {
        case 0: return about("pass_host", someone);
        case 1: return Json{{"type", "set_club"}, {"name", any_name(random)}, {"closed", random.one_in(2)}}.dump();
        case 2: return Json{{"type", "set_owner"}, {"player", someone}, {"owner", !random.one_in(3)}}.dump();
        case 3: return Json{{"type", "remove"}, {"player", someone}, {"bar", true}}.dump();
        case 4: return Json{{"type", "unbar"}, {"name", any_name(random)}}.dump();
        case 5: return Json{{"type", "merge"}, {"name", any_name(random)}, {"into", seated_name(view, random)}}.dump();
        case 6: return Json{{"type", "profile"}, {"name", any_name(random)}}.dump();
        case 7: return Json{{"type", "profile"}, {"colour", random.below(8)}, {"emoji", "🦊"}}.dump();
        case 8: return rules_matter(view, random);
        case 9: return Json{{"type", "merge"}, {"from", someone}, {"to", anyone_in(view, random)}}.dump();
        case 10:
        case 11: return device_matter(view, random);
        default: return answer_knock(view, random);
    }
}

std::string waiting_matter(Random& random) {
    switch (random.below(5)) {
        case 0: return Json{{"type", "pause"}, {"paused", random.one_in(2)}}.dump();
        case 1: return R"({"type":"nudge"})";
        case 2: return Json{{"type", "ping"}, {"looking", random.one_in(2)}}.dump();
        case 3: return Json{{"type", "hurry"}, {"hurry", random.one_in(2)}}.dump();
        default: return Json{{"type", "notify"}, {"ntfy", !random.one_in(5)}}.dump();
    }
}

std::optional<std::string> due_from_host_in_game(const View& view, Random& random) {
    const Json& room = view.room();
    if (room.contains("takes_latecomers") && !room.at("waiting").empty() && random.one_in(2))
        return deal_in(random.among(room.at("waiting")), random);
    const Json* const turn = view.turn_for(random.among(room.at("seats")));
    if (turn == nullptr) return std::nullopt;
    const Json& mover = turn->at("player");
    if (turn->contains("values") && view.player(mover).at("connected") == false && !random.one_in(4)) {
        Json entry = written(view, *turn, random);
        entry["player"] = mover;
        return at_step(entry, turn);
    }
    if (view.player(mover).at("connected") == true || !random.one_in(4)) return std::nullopt;
    // A live game rests while all its players are away, even with stand-ins.
    if (!view.player(mover).at("stand_in").is_null() && random.one_in(50)) return R"({"type":"end_game"})";
    return random.one_in(8) ? about("remove", mover) : stand_in(mover, random);
}

std::optional<std::string> due_from_host(const View& view, Random& random) {
    const Json& room = view.room();
    if (room.at("phase") == "finished") return R"({"type":"rematch"})";
    if (room.at("phase") == "playing") return due_from_host_in_game(view, random);
    if (room.at("seats").size() < 5 && random.one_in(15)) return add_bot(random);
    if (room.at("seats").size() < 2) return std::nullopt;
    if (random.one_in(8)) return rules_matter(view, random);
    if (random.one_in(6)) return own_dice(anyone_in(view, random), random);
    const bool is_new_room = room.at("game") == 0 && room.at("rules").at("upper_threshold") == 65;
    return is_new_room || random.one_in(3) ? configure(random) : start(view, random);
}

}  // namespace

rules::HouseRules any_rules(Random& random) {
    rules::HouseRules rules = draw_rules(random.in_range());
    if (!random.one_in(200)) {
        rules.scoring.fields = {rules::Field::small_straight};
        if (random.one_in(2)) rules.scoring.fields.insert(static_cast<rules::Field>(random.below(rules::field_count)));
        if (random.one_in(5)) rules.scoring.fields.insert(rules::Field::five_of_a_kind);
    }
    rules.scoring.double_first_throw = !random.one_in(10);
    rules.scoring.upper_threshold = random.between(1, 12);
    rules.columns = random.one_in(6) ? random.between(2, 3) : 1;
    if (random.one_in(2)) rules.gift_choice = rules::GiftChoice::giver;
    rules.starting_bonus_throws = random.below(3);
    rules.turn_seconds = random.one_in(2) ? 0 : random.between(5, 60);
    rules.pace = random.one_in(4) ? rules::Pace::slow : rules::Pace::live;
    rules.hints = random.one_in(3);
    return rules;
}

std::string any_name(Random& random) {
    return (random.one_in(2) ? "Jörg " : "JÖRG ") + std::to_string(random.below(20));
}

std::string seated_name(const View& view, Random& random) {
    return view.room().at("seats").empty() ? any_name(random)
                                           : view.player(anyone_in(view, random)).at("name").get<std::string>();
}

std::string any_join(Random& random) {
    if (random.one_in(10)) return R"({"type":"join","spectate":true})";
    return Json{{"type", "join"}, {"name", any_name(random)}, {"next_game", !random.one_in(4)}}.dump();
}

std::string any_move(const View& view, const std::string& me, Random& random) {
    return offered(move(view, me, random), view.turn());
}

std::optional<std::string> due_message(const View& view, const std::string& me, Random& random) {
    if (const Json* const turn = view.turn_for(me)) {
        if (turn->at("takeback") == me && random.one_in(5)) return offered({{"type", "takeback"}}, *turn);
    }
    if (view.room().contains("values") && random.one_in(4))
        return at_step(written_on_a_whim(anyone_in(view, random), random), view.turn_for(me));
    if (!view.turn().is_null() && view.turn().at("player") == me) return any_move(view, me, random);
    const bool may_admit = !view.room().at("knocks").empty() && view.player(me).at("member") == true;
    if (may_admit && random.one_in(3)) return answer_knock(view, random);
    if (view.room().at("host") == me) return due_from_host(view, random);

    // At a slow table or a score pad, an absent host's role does not pass on by itself.
    const Json& host = view.room().at("host");
    const bool misses_host = !host.is_null() && view.player(host).at("connected") == false;
    if (misses_host && (view.room().at("rules").at("pace") == "slow" || view.room().contains("values")) &&
        random.one_in(10)) {
        return R"({"type":"claim_host"})";
    }
    return std::nullopt;
}

std::string whim(const View& view, const std::string& me, Random& random) {
    const Json* const turn = view.turn_for(me);
    const Json& seats = view.room().at("seats");
    const Json someone = anyone_in(view, random);
    if (random.one_in(5)) return club_matter(view, random);
    if (random.one_in(6)) return waiting_matter(random);
    if (view.room().contains("values") && random.one_in(2)) return at_step(written_on_a_whim(someone, random), turn);
    switch (random.below(26)) {
        case 0: return R"({"type":"leave"})";
        case 1: return about("remove", someone);
        case 2: return Json{{"type", "sit_out"}, {"player", someone}, {"out", random.one_in(2)}}.dump();
        case 3: return R"({"type":"end_game"})";
        case 4: return R"({"type":"rematch"})";
        case 5: return configure(random);
        case 6: return Json{{"type", "reorder"}, {"seats", shuffled(seats, random)}}.dump();
        case 7: return Json{{"type", "chat"}, {"text", "Pasch " + std::to_string(random.below(100))}}.dump();
        case 8: return any_join(random);
        case 9: return random.one_in(2) ? R"({"type":"ping"})" : R"({"type":"roll",)";
        case 10: return at_step({{"type", "roll"}, {"bonus", random.one_in(2)}}, turn);
        case 11: return at_step({{"type", "score"}, {"field", "small_straight"}, {"column", random.below(3)}}, turn);
        case 12: return at_step({{"type", "gift"}, {"to", Json::array({someone, someone})}}, turn);
        case 13: return add_bot(random);
        case 14: return stand_in(someone, random);
        case 15: return at_step({{"type", "hint"}}, turn);
        case 16: return R"({"type":"claim_host"})";
        case 17: return R"({"type":"react","reaction":"wow"})";
        case 18:
            return Json{
                {"type", "quick_start"}, {"against", Json::array({any_level(random)})}, {"replace", random.one_in(2)}}
                .dump();
        case 19: return own_dice(someone, random);
        case 21: return deal_in(someone, random);
        case 20: return Json{{"type", "add_player"}, {"name", any_name(random)}}.dump();
        default: return at_step({{"type", "takeback"}}, turn);
    }
}

std::string harmful_act(const View& view, Random& random) {
    switch (random.below(12)) {
        case 0: return Json{{"type", "delete_room"}, {"erase", random.one_in(2)}}.dump();
        case 1: return R"({"type":"new_link"})";
        case 2: return R"({"type":"claim_host"})";
        case 3: return R"({"type":"end_game"})";
        case 4: return about("remove", anyone_in(view, random));
        case 5: return random.one_in(3) ? R"({"type":"leave"})" : start(view, random);
        case 6: return Json{{"type", "profile"}, {"name", any_name(random)}}.dump();
        case 7: return device_matter(view, random);
        default: return club_matter(view, random);
    }
}

}  // namespace pasch::tests
