#include "support/view.hpp"

#include <unordered_map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "support/expect.hpp"

namespace pasch::tests {

SharedJson parse_message(const std::string& text) {
    static std::unordered_map<std::string, SharedJson> recent;
    if (const auto found = recent.find(text); found != recent.end()) return found->second;
    if (recent.size() == 16) recent.clear();
    return recent.emplace(text, std::make_shared<const Json>(Json::parse(text))).first->second;
}

View::View(const SharedJson& state) : rev_(state->at("rev")) {
    replace_parts(state);
}

void View::apply(const SharedJson& update) {
    expect(update->at("rev") == ++rev_, "each update's `rev` is one higher");
    replace_parts(update);
}

void View::expect_same_as(const View& other, std::string_view promise) const {
    expect(rev_ == other.rev_ && parts_.size() == other.parts_.size(), promise);
    auto theirs = other.parts_.begin();
    for (const auto& [name, part] : parts_) {
        const auto& [their_name, their_part] = *theirs++;
        if (name == "turn" && (is_together() || lists_turns())) continue;
        if (name == their_name && (part == their_part || *part == *their_part)) continue;
        expect(false,
               fmt::format("{}\n  {}: {}\n  {}: {}", promise, name, part->dump(), their_name, their_part->dump()));
    }
}

const Json* View::turn_for(const std::string& id) const {
    if (const auto found = parts_.find("turns/" + id); found != parts_.end()) return found->second.get();
    if (is_together()) return nullptr;
    for (const auto& [name, part] : parts_) {
        if (name.starts_with("turns/") && !part->contains("late")) return part.get();
    }
    return turn().is_null() ? nullptr : &turn();
}

void View::expect_own_turn(const std::string& id) const {
    const Json* const own = turn_for(id);
    const bool has_move = own != nullptr && own->at("awaits") != "round";
    expect(has_move ? turn() == *own : turn().is_null(), "`turn` is one's own while it has a move to make");
}

bool View::lists_turns() const {
    const auto first = parts_.lower_bound("turns/");
    return first != parts_.end() && first->first.starts_with("turns/");
}

bool View::is_together() const {
    return room().at("rules").at("turn_order") == "together";
}

void View::replace_parts(const SharedJson& message) {
    for (const auto& [name, part] : message->get_ref<const Json::object_t&>()) {
        if (name == "room" || name == "turn") parts_[name] = SharedJson(message, &part);
        if (name != "players" && name != "sheets" && name != "turns") continue;
        for (const auto& [id, entry] : part.get_ref<const Json::object_t&>()) {
            const std::string path = std::string(name).append("/").append(id);
            parts_[path] = SharedJson(message, &entry);
            if (entry.is_null()) parts_.erase(path);
        }
    }
}

}  // namespace pasch::tests
