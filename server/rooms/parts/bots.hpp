#pragma once

#include "protocol/rules/decide.hpp"
#include "rooms/parts/part.hpp"

namespace pasch::rooms {

/// The mover's move at that level. Without any table, an expert plays as a medium bot.
rules::Move bot_move(protocol::BotLevel level, const rules::Game& game, coach::ValueTables& tables);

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
    Time pause_since_;
    Time next_look_at_solver_;
};

}  // namespace pasch::rooms
