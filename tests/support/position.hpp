#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "protocol/rules/decide.hpp"

namespace pasch::tests {

inline constexpr rules::Seat ada = 0;
inline constexpr rules::Seat ben = 1;
inline constexpr rules::Seat cem = 2;
inline constexpr rules::Seat dora = 3;
inline constexpr rules::Seat emil = 4;

/// Fits no lower field but chance, which it fills with 17.
inline constexpr rules::Dice junk{1, 2, 3, 5, 6};

/// A game with loaded dice, which Ada begins. A move that is refused fails the test, unless `refusal` asks about it.
class Position {
public:
    explicit Position(int seats, const rules::HouseRules& rules = {}) : game_(rules, seats, ada) {}

    const rules::Game& game() const { return game_; }

    /// The first with a move to make.
    const rules::Turn& turn() const { return *game_.first_to_move(); }

    /// Whether that turn is this seat's, and nothing has happened in it.
    bool begins_turn_of(rules::Seat seat) const { return turn() == rules::Turn{.seat = seat, .step = turn().step}; }

    rules::Event play(rules::Seat seat, const rules::Move& move) {
        const auto event = decide(game_, seat, move);
        if (!event) throw std::logic_error("Refused: " + std::string(describe(event.error())));
        game_.apply(*event);
        return *event;
    }

    std::optional<rules::Refusal> refusal(rules::Seat seat, const rules::Move& move) const {
        const auto event = decide(game_, seat, move);
        return event ? std::nullopt : std::optional(event.error());
    }

    // The mover makes the moves below.

    void roll(const rules::Dice& faces, rules::Held held = {}) { play(turn().seat, rules::Throw{held, false, faces}); }
    void roll_bonus(const rules::Dice& faces) { play(turn().seat, rules::Throw{{}, true, faces}); }

    void use_up_throws() {
        while (turn().throws_left() > 0)
            roll(junk);
    }

    rules::Scored fill(rules::Field field, int column = 0) {
        return std::get<rules::Scored>(play(turn().seat, rules::Score{field, column}).what);
    }

    /// A whole turn with one throw.
    rules::Scored enter(const rules::Dice& faces, rules::Field field, int column = 0) {
        roll(faces);
        return fill(field, column);
    }

    rules::Scored enter_double() { return enter({3, 3, 3, 5, 5}, rules::Field::full_house); }

    /// By seat.
    std::vector<int> bonus_throws() const {
        std::vector<int> stocks(game_.seats());
        for (rules::Seat seat = 0; seat < game_.seats(); ++seat)
            stocks[seat] = game_.player(seat).bonus_throws;
        return stocks;
    }

private:
    rules::Game game_;
};

}  // namespace pasch::tests
