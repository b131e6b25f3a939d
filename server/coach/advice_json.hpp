#pragma once

#include <expected>
#include <span>
#include <string>
#include <string_view>

#include "coach/advice.hpp"
#include "coach/review.hpp"
#include "protocol/wire/game_log.hpp"

// The coach's questions and answers on the wire; see docs/protocol.md.

namespace pasch::coach {

/// The body of `POST /api/advice`. A position that no game could reach is `bad_position`.
std::expected<Position, protocol::Error> decode_position(std::string_view body);

std::string encode_advice(const Advice& advice, bool is_exact);
std::string encode_hint(protocol::Step step, const Advice& advice, bool is_exact);
std::string encode_review(const protocol::GameSetup& setup, std::span<const Ledger> ledgers, bool is_exact);

}  // namespace pasch::coach
