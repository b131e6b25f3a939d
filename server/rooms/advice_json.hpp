#pragma once

#include <expected>
#include <span>
#include <string>
#include <string_view>

#include "coach/advice.hpp"
#include "coach/review.hpp"
#include "protocol/game_log.hpp"
#include "rooms/basics.hpp"

// The coach's questions and answers on the wire; see docs/protocol.md. They are here because the coach knows no JSON,
// and the protocol no coach.

namespace pasch::rooms {

/// The body of `POST /api/advice`. A position that no game could reach is `bad_position`.
std::expected<coach::Position, Error> decode_position(std::string_view body);

std::string encode_advice(const coach::Advice& advice, bool is_exact);
std::string encode_hint(Step step, const coach::Advice& advice, bool is_exact);
std::string encode_review(const protocol::GameSetup& setup, std::span<const coach::Ledger> ledgers, bool is_exact);

}  // namespace pasch::rooms
