#pragma once

#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "protocol/rules/dice.hpp"
#include "protocol/wire/basics.hpp"
#include "protocol/wire/rules_json.hpp"

// What clients send. docs/protocol.md gives the meaning of each.

namespace pasch::protocol {

inline constexpr std::size_t max_nonce_bytes = 128;

struct JoinByName {
    std::string name;  ///< As typed.
    bool next_game = false;
    std::string new_token{};  ///< Empty if the server is to draw one.
};

struct JoinByToken {
    std::string token;
};

struct Spectate {};
struct Ping {};

struct Configure {
    /// Bad rules are carried along, because `not_host` and `wrong_phase` come before `bad_rules`.
    std::expected<rules::RulesChange, std::string> change;
};

struct Reorder {
    std::vector<PlayerId> seats;
};

struct Start {};

struct Hold {
    Step step = 0;
    rules::Held held{};
};

struct Roll {
    Step step = 0;
    rules::Held held{};
    bool bonus = false;
    std::string nonce{};
};

struct Score {
    Step step = 0;
    rules::Field field{};
    int column = 0;
};

struct Gift {
    Step step = 0;
    std::vector<PlayerId> to;
};

struct Takeback {
    Step step = 0;
};

struct Chat {
    std::string text;  ///< Cleaned.
};

struct React {
    Reaction reaction{};
};

struct Leave {};

struct Remove {
    PlayerId player{};
};

struct HandOver {
    PlayerId player{};
};

struct EndGame {};
struct Rematch {};
struct ClaimHost {};
struct DeleteRoom {};

struct AddBot {
    BotLevel level{};
};

struct StandIn {
    PlayerId player{};
    std::optional<BotLevel> level{};  ///< None sends the bot away.
};

struct Hint {
    Step step = 0;
};

using Command =
    std::variant<JoinByName, JoinByToken, Spectate, Ping, Configure, Reorder, Start, Hold, Roll, Score, Gift, Takeback,
                 Chat, React, Leave, Remove, HandOver, EndGame, Rematch, ClaimHost, DeleteRoom, AddBot, StandIn, Hint>;

inline bool is_join(const Command& command) {
    return std::holds_alternative<JoinByName>(command) || std::holds_alternative<JoinByToken>(command) ||
           std::holds_alternative<Spectate>(command);
}

using MessageId = std::optional<std::int64_t>;

struct Request {
    MessageId id;  ///< Known even for most bad messages.
    std::expected<Command, Error> command;
};

Request decode_request(std::string_view text);

/// The optional `rules` of a request's body. A problem with them is `bad_rules`, and not the document's.
std::expected<rules::HouseRules, Error> read_rules_of(const JsonReader& body);

struct NewRoom {
    rules::HouseRules rules{};
    std::string password{};  ///< Trimmed.
};

/// The body of `POST /api/rooms`. An empty one counts as `{}`.
std::expected<NewRoom, Error> decode_new_room(std::string_view body);

}  // namespace pasch::protocol
