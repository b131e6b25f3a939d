#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "simulation/world.hpp"
#include "support/fake_client.hpp"

namespace pasch::tests {

/// Someone with a device and an unreliable network.
class Person {
public:
    explicit Person(World& world) : world_(&world) {}

    /// Null while there is no open connection.
    const FakeClient* client() const { return client_ && client_->is_open() ? client_.get() : nullptr; }

    /// Connects, joins, or sends what the table is waiting for. False if there was nothing to do.
    bool do_what_is_due();
    void act_on_whim();
    void claim_host();

    /// Someone who has only the link tries to do harm.
    void trespass();

    /// An earlier message arrives now, perhaps for the second time or on a new connection.
    void send_late_message();
    void disconnect();

    const std::string& token() const { return token_; }
    void replace_token(std::string token);

    /// Returns the tokens that were handed to this person as host.
    std::vector<std::string> read_messages();

private:
    void join();
    bool is_stranger() const;
    void send(const std::string& text);
    void deliver(const std::string& text);

    World* world_;
    std::unique_ptr<FakeClient> client_;
    std::string token_;
    std::string knock_token_;
    std::vector<std::string> late_messages_;
    bool awaits_answer_ = false;
};

}  // namespace pasch::tests
