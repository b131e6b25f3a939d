#include "protocol/records/daily.hpp"

#include "support/catch.hpp"
#include "support/random.hpp"

namespace pasch::tests {
namespace {

using protocol::DailyGame;

struct PlayedDay {
    DailyGame daily;
    std::vector<rules::Dice> first_throws{};
};

PlayedDay play_at_random(const protocol::Seed& seed, Random& random) {
    PlayedDay played{DailyGame({}, seed)};
    const rules::Game& game = played.daily.game();
    while (!game.is_over()) {
        REQUIRE(played.daily.play(rules::Throw{}));
        played.first_throws.push_back(game.turns().front().dice);
        for (int throws = random.below(3); throws > 0; --throws)
            REQUIRE(played.daily.play(rules::Throw{rules::Held::from_bits(random.below(31))}));
        const std::vector<rules::Field> open = in_sheet_order(game.player(0).sheet[0].open({}));
        REQUIRE(played.daily.play(rules::Score{random.among(open)}));
    }
    return played;
}

TEST_CASE("Equal choices give equal games of the day, and no choice changes a later round's first throw") {
    Random random(GENERATE(range(0, 50)));
    const auto seed = random.draw<sizeof(protocol::Seed)>();
    const PlayedDay one = play_at_random(seed, random);
    const PlayedDay other = play_at_random(seed, random);
    CHECK(one.daily.choices() != other.daily.choices());
    CHECK(one.first_throws == other.first_throws);
    CHECK(DailyGame::replay({}, seed, one.daily.choices()).value().game() == one.daily.game());
    CHECK(play_at_random(random.draw<sizeof(protocol::Seed)>(), random).first_throws != one.first_throws);
}

TEST_CASE("A die of the day does not depend on which others are held") {
    const protocol::Seed seed{7};
    const rules::Dice first = protocol::faces_of_day(seed, 1, 1);
    const rules::Dice second = protocol::faces_of_day(seed, 1, 2);
    const int held = GENERATE(range(0, 31));
    const DailyGame daily = DailyGame::replay({}, seed, {0, held}).value();
    CHECK(daily.game().turns().front().dice == rules::after_throw(first, rules::Held::from_bits(held), second));
}

TEST_CASE("Choices that break the rules are no game of the day") {
    for (const protocol::Choices& choices :
         {protocol::Choices{32}, {0, 0, 0, 0}, {0, 31}, {0, 32, 0, 32}, {0, 99}, {-1}})
        CHECK_FALSE(DailyGame::replay({}, {}, choices));
}

}  // namespace
}  // namespace pasch::tests
