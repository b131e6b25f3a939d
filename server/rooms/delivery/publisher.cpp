#include "rooms/delivery/publisher.hpp"

#include "rooms/state/views.hpp"

namespace pasch::rooms {
namespace {

protocol::HintCounts hints_in(const RoomState& state) {
    protocol::HintCounts hints;
    for (const Occupant& occupant : state.occupants) {
        if (occupant.hints > 0) hints[occupant.id] = occupant.hints;
    }
    return hints;
}

}  // namespace

void Publisher::publish(const Change& change) {
    add_writes(change);
    const protocol::Parts parts = parts_touched_by(change, state_);
    Letter letter{share(protocol::encode_update(++rev_, change.event, parts))};
    for (const auto& [player, turn] : parts.turns)
        letter.own_turns[player] = protocol::encode_own_turn(turn);
    outbox_.post(std::move(letter));
}

void Publisher::welcome(Client& client, PlayerId player, std::string_view token, Time now) {
    outbox_.post({share(protocol::encode_welcome(welcome_to(state_, player, token, now))), &client});
    outbox_.post({share(protocol::encode_state(rev_, whole_of(state_, player))), &client, /*state_of=*/player});
}

/// A deadline means nothing without the uptime from which it was set, and the alarm brings that along.
void Publisher::write_state() {
    if (state_.alarm != written_alarm_ || state_.running_clock != written_.running_clock) {
        written_alarm_ = state_.alarm;
        outbox_.writes().alarm = {state_.alarm, services_.uptime()};
    }
    if (const Snapshot& current = state_; current != written_) {
        written_ = current;
        outbox_.writes().snapshot = current;
    }
}

void Publisher::add_writes(const Change& change) {
    const protocol::Event& event = change.event;
    Writes& writes = outbox_.writes();
    if (change.league_move) writes.league_moves.push_back(*change.league_move);
    if (change.new_code) writes.new_code = change.new_code;
    writes.deletion = std::max(writes.deletion, change.deletion);
    write_state();
    if (std::holds_alternative<protocol::Started>(event)) writes.started_games.push_back(state_.match->setup());
    if (const auto* const line = std::get_if<protocol::ChatLine>(&event)) {
        writes.chat.push_back({state_.chat_lines_so_far, *line});
    }
    if (const auto* const moved = std::get_if<protocol::Moved>(&event)) {
        writes.moves.push_back({state_.games_so_far, moved->move, state_.match->moves_made() - 1});
        if (state_.phase() == Phase::finished) writes.finished_games.push_back({state_.games_so_far, hints_in(state_)});
    }
}

}  // namespace pasch::rooms
