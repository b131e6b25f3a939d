#include "simulation/person.hpp"

#include <nlohmann/json.hpp>

#include "simulation/intents.hpp"
#include "support/expect.hpp"

namespace pasch::tests {

bool Person::do_what_is_due() {
    if (client() == nullptr) {
        client_ = std::make_unique<FakeClient>(world_->server, world_->code);
        join();
        return true;
    }
    if (awaits_answer_) return false;
    if (client_->player().empty()) {
        if (!world_->random.one_in(4)) return false;
        join();
        return true;
    }
    const std::optional<std::string> message = due_message(*client_->view(), client_->player(), world_->random);
    if (message) send(*message);
    return message.has_value();
}

void Person::act_on_whim() {
    if (client() != nullptr && client_->view()) send(whim(*client_->view(), world_->random));
}

void Person::claim_host() {
    if (client() != nullptr && client_->view()) send(R"({"type":"claim_host"})");
}

void Person::send_late_message() {
    if (client() == nullptr || late_messages_.empty()) return;
    world_->count("fault: message late or twice");
    std::swap(world_->random.among(late_messages_), late_messages_.back());
    deliver(late_messages_.back());
    late_messages_.pop_back();
}

void Person::disconnect() {
    if (client_) client_->close();
}

void Person::replace_token(std::string token) {
    disconnect();
    token_ = std::move(token);
}

std::vector<std::string> Person::read_messages() {
    std::vector<std::string> handed_tokens;
    if (!client_) return handed_tokens;
    for (const SharedJson& message : client_->take_messages()) {
        awaits_answer_ = false;
        const auto& type = message->at("type").get_ref<const std::string&>();
        if (type == "welcome") token_ = client_->token();
        if (type == "seat_token") handed_tokens.push_back(message->at("token"));
        if (type != "error") continue;

        const std::string code = message->at("code");
        world_->count("error: " + code);
        expect(code != "room_damaged" && code != "room_not_found", "the room can always be loaded");
        expect(code != "illegal_move" || message->at("id") != offered_move_id, "a move that the view offers is legal");
        if (code == "bad_token") token_.clear();
    }
    return handed_tokens;
}

void Person::join() {
    awaits_answer_ = true;
    deliver(token_.empty() ? any_join(world_->random) : Json{{"type", "join"}, {"token", token_}}.dump());
}

void Person::send(const std::string& text) {
    const bool is_late = !world_->is_calm && world_->random.one_in(10);
    if (is_late) late_messages_.push_back(text);
    if (is_late && world_->random.one_in(2)) return;
    awaits_answer_ = true;
    deliver(text);
}

void Person::deliver(const std::string& text) {
    world_->trace(client_->player().empty() ? "someone" : client_->player(), text);
    client_->say(text);
}

}  // namespace pasch::tests
