#pragma once

#include <algorithm>
#include <deque>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "support/fake_client.hpp"

namespace pasch::tests {

inline const Json roll = {{"type", "roll"}};
inline const Json fill_chance = {{"type", "score"}, {"field", "chance"}};

/// A room on a fake server, and the people in it. Unless a test holds the store back, it keeps up with them.
class Gathering {
public:
    explicit Gathering(const rules::HouseRules& rules = {}, const rooms::Limits& limits = {})
        : server(1, limits), code(server.create_room(rules)) {}

    FakeClient& connect(const Json& join) {
        FakeClient& client = clients_.emplace_back(server, code);
        say(client, join);
        return client;
    }

    FakeClient& join(const std::string& name) { return connect({{"type", "join"}, {"name", name}}); }
    FakeClient& resume(const FakeClient& before) { return connect({{"type", "join"}, {"token", before.token()}}); }
    FakeClient& watch() { return connect({{"type", "join"}, {"spectate", true}}); }

    /// Seats this many players and starts a game.
    void start_with(int players) {
        for (int number = 1; number <= players; ++number)
            join("Player " + std::to_string(number));
        say(clients_.front(), {{"type", "start"}});
        for (FakeClient& client : clients_)
            client.take_messages();
    }

    /// By the order in which they connected.
    FakeClient& client(int index) { return clients_.at(index); }
    FakeClient& mover() { return find_seated(/*is_mover=*/true); }
    FakeClient& opponent() { return find_seated(/*is_mover=*/false); }

    void say(FakeClient& client, const Json& message) {
        client.say(message.dump());
        server.store().finish_work();
    }

    /// Adds the step that the client sees.
    void move(FakeClient& client, const Json& message) { say(client, at_step(client, message)); }

    static Json at_step(const FakeClient& client, Json message) {
        message["step"] = client.view()->turn().at("step");
        return message;
    }

    /// How long the mover has left, as this client sees it.
    rooms::Duration time_left(const FakeClient& client) {
        const rooms::Duration deadline(client.view()->turn().at("deadline").get<std::int64_t>());
        return rooms::Time(deadline) - server.clock().now();
    }

    const protocol::GameLog& stored_game() { return server.store().data_of(code).games.back(); }

    FakeServer server;
    rooms::RoomCode code;

private:
    FakeClient& find_seated(bool is_mover) {
        for (FakeClient& client : clients_) {
            if (!client.is_open() || client.player().empty()) continue;
            if ((client.view()->turn().at("player") == client.player()) == is_mover) return client;
        }
        throw std::logic_error("No such player is connected.");
    }

    std::deque<FakeClient> clients_;
};

/// What has arrived since the last look, in a word or two for each message: "rolled, error stale_step".
inline std::string news(FakeClient& client) {
    std::string text;
    for (const SharedJson& message : client.take_messages()) {
        const Json& subject = message->contains("event") ? message->at("event") : *message;
        text += (text.empty() ? "" : ", ") + subject.at("type").get<std::string>();
        if (subject.contains("code")) text += " " + subject.at("code").get<std::string>();
        if (subject.contains("ok")) text += subject.at("ok") == true ? " ok" : " failed";
        if (const std::string by = subject.value("by", ""); by == "clock" || by == "bot") text += " by " + by;
    }
    return text;
}

}  // namespace pasch::tests
