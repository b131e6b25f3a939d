#include "protocol/rules/own_dice.hpp"

#include "protocol/rules/decide.hpp"
#include "protocol/rules/gifts.hpp"
#include "protocol/wire/view.hpp"
#include "support/any_rules.hpp"
#include "support/catch.hpp"
#include "support/invariants.hpp"
#include "support/random.hpp"

namespace pasch::tests {
namespace {

using namespace rules;

Game pad_for(int seats, const HouseRules& rules = {}) {
    return {rules, seats, 0, 0, std::vector(seats, Seating{.has_own_dice = true})};
}

Event make(Game& game, Seat seat, const Move& move) {
    const auto event = decide(game, seat, move);
    INFO((event ? "" : describe(event.error())));
    REQUIRE(event);
    REQUIRE(game.can_apply(*event));
    game.apply(*event);
    REQUIRE_FALSE(broken_invariant(game));
    return *event;
}

std::optional<Refusal> refusal_of(const Game& game, Seat seat, const Move& move) {
    const auto event = decide(game, seat, move);
    return event ? std::nullopt : std::optional(event.error());
}

Write writing(Field field, int points, int bonus_throws = 0) {
    return {{field}, {.points = points, .bonus_throws = bonus_throws}};
}

Correct correcting(Field field, int points, bool even_if_spent = false) {
    return {writing(field, points), field, {}, even_if_spent};
}

/// Dice that are often alike, so that doubles, extras and jokers all occur.
Move any_move_with_dice(const Game& game, const Turn& turn, Random& random) {
    if (turn.awaits == Awaits::round) return CloseRound{};
    if (turn.awaits == Awaits::gift)
        return Give{gift_to_first(game.rules().gift_policy, game.recipients_for(turn.seat))};
    const Player& player = game.player(turn.seat);
    if (turn.throws == 0 || ((turn.throws_left() > 0 || player.bonus_throws > 0) && !random.one_in(3))) {
        Throw move{.bonus = turn.throws_left() == 0};
        const int low = random.between(1, face_count);
        const int high = random.one_in(4) ? low : face_count;
        std::ranges::generate(move.faces, [&] { return random.between(high == low ? low : 1, high); });
        return move;
    }
    const ColumnSet columns = writable_columns(game.rules(), player.sheet);
    const int column = *std::next(columns.begin(), random.below(columns.size()));
    const FieldSet fields =
        offers_for(game.rules().scoring, vacancies_in(game.rules(), player.sheet, column), turn.dice, turn.throws)
            .fields;
    return Score{*std::next(fields.begin(), random.below(fields.size())), column};
}

TEST_CASE("a game that is written again has the same sheets, gifts and winners", "[own dice]") {
    Random random(GENERATE(range(1, 150)));
    const HouseRules rules = draw_rules(random.in_range());
    const int seats = random.between(1, 4);
    Game thrown(rules, seats, 0);
    Game written = pad_for(seats, rules);
    const protocol::WritableValues all = protocol::writable_values(rules.scoring);
    while (!thrown.is_over()) {
        const Turn turn = thrown.first_to_move() != nullptr ? *thrown.first_to_move() : thrown.turns().front();
        const Move move = any_move_with_dice(thrown, turn, random);
        const Event event = decide(thrown, turn.seat, move).value();
        thrown.apply(event);
        if (std::holds_alternative<Throw>(move)) continue;
        REQUIRE(written.turn_of(turn.seat) != nullptr);
        if (const auto* const scored = std::get_if<Scored>(&event.what)) {
            const bool is_five_alike = std::ranges::count(turn.dice, turn.dice.front()) == dice_count;
            const Claim claim{scored->entry.points, scored->entry.is_double, is_five_alike,
                              std::max(0, turn.throws - regular_throws)};
            protocol::TurnView view;
            add_values(view, rules, written.player(turn.seat).sheet, all);
            if (rules.columns == 1)
                REQUIRE(std::ranges::count(*protocol::find_entry(view.values, scored->field), claim.points) == 1);
            make(written, turn.seat, Write{std::get<Score>(move), claim});
        } else {
            make(written, turn.seat, move);
        }
        REQUIRE(written.player(turn.seat).sheet == thrown.player(turn.seat).sheet);
        REQUIRE(written.player(turn.seat).bonus_throws == thrown.player(turn.seat).bonus_throws);
    }
    REQUIRE(written.is_over());
    CHECK(written.winners() == thrown.winners());
    for (Seat seat = 0; seat < seats; ++seat)
        CHECK(written.player(seat).bonus_throws == thrown.player(seat).bonus_throws);
}

TEST_CASE("only points that some throw brings can be written", "[own dice]") {
    const PossibleValues values = possible_values({});
    CHECK(values.plain[index_of(Field::threes)] == std::set{0, 3, 6, 9, 12, 15});
    CHECK(values.plain[index_of(Field::full_house)] == std::set{0, 25});
    CHECK(values.doubles[index_of(Field::full_house)] == std::set{50});
    CHECK(values.plain[index_of(Field::chance)].size() == 26);

    const Game game = pad_for(2, {.starting_bonus_throws = 1});
    for (const Write& move :
         {writing(Field::threes, 10), writing(Field::chance, 4), writing(Field::full_house, 50, 1),
          Write{{Field::full_house}, {25, true}}, Write{{Field::threes}, {.points = 12, .five_alike = true}}})
        CHECK(refusal_of(game, 0, move) == Refusal::impossible_points);
    CHECK(refusal_of(game, 0, writing(Field::threes, 9, 2)) == Refusal::no_bonus_throw_left);
    CHECK(refusal_of(Game({}, 2, 0), 0, writing(Field::threes, 9)) == Refusal::no_own_dice);
}

TEST_CASE("an entry out of turn is taken among own dice, and whoever is behind is next", "[own dice]") {
    Game game({}, 3, 0, 0, std::vector<Seating>{{.has_own_dice = true}, {.has_own_dice = true}, {}});
    make(game, 1, writing(Field::ones, 2));
    CHECK(game.turns().front().seat == 2);
    CHECK(refusal_of(game, 0, writing(Field::ones, 2)) == Refusal::not_your_turn);
    make(game, 2, Throw{.faces = {1, 2, 3, 5, 6}});
    make(game, 2, Score{Field::ones});
    make(game, 1, writing(Field::twos, 2));
    CHECK(game.turns().front().seat == 0);
}

TEST_CASE("a correction moves the gift with the double, and says if that is spent", "[own dice]") {
    Game game = pad_for(3);
    const auto stocks = [&] {
        return std::vector{game.player(0).bonus_throws, game.player(1).bonus_throws, game.player(2).bonus_throws};
    };
    make(game, 0, writing(Field::full_house, 25));
    make(game, 0, correcting(Field::full_house, 50));
    CHECK(stocks() == std::vector{0, 2, 2});
    CHECK(refusal_of(game, 0, TakeBack{}) == Refusal::nothing_to_take_back);
    CHECK(refusal_of(game, 0, correcting(Field::full_house, 50)) == Refusal::nothing_to_correct);
    CHECK(refusal_of(game, 0, correcting(Field::ones, 1)) == Refusal::not_written);

    make(game, 1, writing(Field::ones, 3, 1));
    CHECK(refusal_of(game, 0, correcting(Field::full_house, 25)) == Refusal::gift_is_spent);
    SECTION("which stays spent") {
        CHECK(std::get<Corrected>(make(game, 0, correcting(Field::full_house, 25, true)).what).was_spent);
    }
    SECTION("unless that is corrected first") {
        make(game, 1, correcting(Field::ones, 3));
        make(game, 0, Correct{writing(Field::chance, 20), Field::full_house});
        CHECK(game.player(0).sheet[0].filled() == FieldSet{Field::chance});
    }
    CHECK(stocks() == std::vector{0, 0, 0});
}

TEST_CASE("a correction after the end changes the winner, and extras hold on to their Five of a kind", "[own dice]") {
    Game game = pad_for(2, {.scoring = {.fields = {Field::sixes, Field::five_of_a_kind}, .extra_five_bonus = 100}});
    make(game, 0, writing(Field::five_of_a_kind, 50));
    make(game, 1, writing(Field::five_of_a_kind, 50));
    make(game, 0, writing(Field::sixes, 30));
    make(game, 1, writing(Field::sixes, 24));
    CHECK(game.total(0) == 180);
    CHECK(refusal_of(game, 0, correcting(Field::five_of_a_kind, 0)) == Refusal::extras_need_it);
    make(game, 0, correcting(Field::sixes, 18));
    CHECK(game.total(0) == 68);
    CHECK(game.winners() == std::vector{1});
}

}  // namespace
}  // namespace pasch::tests
