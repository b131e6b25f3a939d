#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include <nlohmann/json_fwd.hpp>

namespace pasch::tests {

using Json = nlohmann::json;
using SharedJson = std::shared_ptr<const Json>;

/// Parsing is most of the simulation's work, so a text that was seen lately gives the same value again.
SharedJson parse_message(const std::string& text);

/// What a client knows of a room: a `state`, and the updates since, applied as docs/protocol.md says.
class View {
public:
    explicit View(const SharedJson& state);
    void apply(const SharedJson& update);

    std::int64_t rev() const { return rev_; }
    const Json& room() const { return *parts_.at("room"); }
    const Json& turn() const { return *parts_.at("turn"); }

    /// The turn whose step that player's moves answer. Null if there is none.
    const Json* turn_for(const std::string& id) const;

    const Json& player(const std::string& id) const { return *parts_.at("players/" + id); }
    const Json& sheet(const std::string& id) const { return *parts_.at("sheets/" + id); }

    /// Fails the test with the first part that differs. Where several turns are open, `turn` may.
    void expect_same_as(const View& other, std::string_view promise) const;

    /// Fails the test unless `turn` is the one that that player answers, while it has a move to make.
    void expect_own_turn(const std::string& id) const;

private:
    bool is_together() const;
    bool lists_turns() const;
    void replace_parts(const SharedJson& message);

    std::int64_t rev_;
    std::map<std::string, SharedJson> parts_;  ///< They point into the messages that brought them.
};

}  // namespace pasch::tests
