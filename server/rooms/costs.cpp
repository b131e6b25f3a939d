#include "rooms/costs.hpp"

#include <algorithm>

namespace pasch::rooms {
namespace {

constexpr double bytes_per_unit_of_work = 100;

/// A `state` has an entry and a sheet for every seat.
constexpr double weight_of_join = 20;

constexpr double stored_per_seat = 400;
constexpr double stored_per_turn = 250;
constexpr double stored_per_rule_set = 1000;

/// Where all throw together, moves share their writes. A table of 100 scripts then fits the rate of one address.
constexpr double weight_of_move_together = 0.25;

bool is_move(const protocol::Command& command) {
    return std::holds_alternative<protocol::Roll>(command) || std::holds_alternative<protocol::Score>(command) ||
           std::holds_alternative<protocol::Gift>(command);
}

}  // namespace

double work_for_bytes(std::size_t bytes) {
    return static_cast<double>(bytes) / bytes_per_unit_of_work;
}

double work_for(const protocol::Command& command, const Room& room) {
    if (std::holds_alternative<protocol::Ping>(command)) return 1;
    const auto size = static_cast<double>(std::max(room.clients(), room.current().occupants.size()));
    if (const auto* const chat = std::get_if<protocol::Chat>(&command)) return size + work_for_bytes(chat->text.size());
    if (std::holds_alternative<protocol::Hint>(command)) return size + work_of_advice;
    if (std::holds_alternative<protocol::Knock>(command)) return weight_of_join * size;
    const bool is_together = room.current().rules.turn_order == rules::TurnOrder::together;
    if (is_together && is_move(command)) return 1 + weight_of_move_together * size;
    if (!is_join(command)) return size;

    std::size_t chat_bytes = 0;
    for (const protocol::ChatLine& line : room.current().chat)
        chat_bytes += line.text.size();
    return weight_of_join * size + work_for_bytes(chat_bytes);
}

double work_for(const protocol::Record& record) {
    constexpr double per_move = 0.25;
    return per_move * static_cast<double>(record.moves.size());
}

double storage_for(const protocol::Command& command, const RoomState& state) {
    if (const auto* const chat = std::get_if<protocol::Chat>(&command)) {
        return state.chat.size() < chat_lines_kept ? static_cast<double>(chat->text.size()) : 0;
    }
    if (std::holds_alternative<protocol::JoinByName>(command) || std::holds_alternative<protocol::AddBot>(command)) {
        return stored_per_seat;
    }
    if (std::holds_alternative<protocol::SaveRules>(command)) return stored_per_rule_set;
    if (!std::holds_alternative<protocol::Start>(command)) return 0;
    const int turns = state.rules.columns * state.rules.scoring.fields.size();
    return static_cast<double>(state.occupants.size()) * (stored_per_seat + turns * stored_per_turn);
}

}  // namespace pasch::rooms
