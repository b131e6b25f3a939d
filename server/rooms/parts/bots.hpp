#pragma once

#include <map>

#include "protocol/rules/decide.hpp"
#include "rooms/parts/part.hpp"

namespace pasch::rooms {

inline bool uses_solver(std::optional<protocol::BotLevel> level) {
    return level >= protocol::BotLevel::expert;
}

/// The seat's move at that level. Without any table, a bot that uses the solver plays as a medium one.
rules::Move bot_move(protocol::BotLevel level, const rules::Game& game, rules::Seat seat, coach::ValueTables& tables);

/// Plays the seats of bots and stand-ins, at a pace that people can follow.
class Bots final : public Part {
public:
    explicit Bots(RoomCore& room) : Part(room), pause_since_(room.now()) {}

    /// For the first viewer, who has yet to see what lies on the table.
    void begin_pause() { pause_since_ = room().now(); }

    std::optional<Time> due() const override;
    void act() override;
    void notice(Change& change) override;

private:
    /// Nothing unless a bot is to make the next move of that turn.
    std::optional<Time> due_for(const rules::Turn& turn) const;
    Time pause_since(rules::Seat seat) const;
    void move_for(const rules::Turn& turn, protocol::BotLevel level);

    Time pause_since_;                          ///< Of all turns.
    std::map<PlayerId, Time> own_pause_since_;  ///< Of those that have changed since.
    Time next_move_;
    Time next_look_at_solver_;
};

}  // namespace pasch::rooms
