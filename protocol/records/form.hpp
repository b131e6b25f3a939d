#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/wire/basics.hpp"

// How one player has done from game to game. docs/protocol.md explains each member.

namespace pasch::protocol {

struct FormGame {
    int game = 0;
    Time ended_at{};
    int total = 0;
    bool solo = false;
    bool aided = false;
    std::optional<double> cost{};
};

struct Form {
    std::vector<FormGame> games{};
    std::vector<FormGame> best{};
};

std::string encode_form(const Form& form);

}  // namespace pasch::protocol
