#include <algorithm>

#include <rapidcheck.h>

#include "protocol/rules/decide.hpp"
#include "support/any_rules.hpp"
#include "support/catch.hpp"

// Whole games under random house rules. ctest fixes the seed; a failure is shrunk, and prints how to repeat it.

namespace pasch::tests {
namespace {

using namespace rules;

int any_in(Range range) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(range.min, range.max + 1));
}

struct PlayedGame {
    Game start;
    Game end;
    std::vector<Event> events{};
};

/// Tries moves blindly, legal or not, and so knows nothing of the rules that it tests.
class BlindPlayers {
public:
    explicit BlindPlayers(int seed) : random_(seed) {}

    std::pair<Seat, Move> attempt(const Game& game) {
        const Seat anyone = below(game.seats());
        const Seat mover = game.turn().seat;
        if (below(5000) == 0) return {anyone, Leave{}};
        if (below(50'000) == 0) return {anyone, End{}};
        switch (below(8)) {
            case 0: return {anyone, TakeBack{}};
            case 1: return {mover, Give{{anyone, below(game.seats())}}};
            case 2: return {mover, Throw{.bonus = below(2) == 0, .faces = faces()}};
            case 3: return {anyone, Throw{Held::from_bits(below(32)), below(2) == 0, faces()}};
            default: return {mover, Score{static_cast<Field>(below(field_count)), below(game.rules().columns)}};
        }
    }

private:
    int below(int bound) { return static_cast<int>(random_.next() % bound); }

    /// Every other throw shows only ones and twos, which makes doubles common.
    Dice faces() {
        const int highest = below(2) == 0 ? 2 : face_count;
        Dice dice{};
        for (int& face : dice)
            face = 1 + below(highest);
        return dice;
    }

    rc::Random random_;
};

PlayedGame play_any_game() {
    const int seats = any_in({2, 6});
    const HouseRules rules = draw_rules(any_in);
    const Game start(rules, seats, any_in({0, seats - 1}));
    BlindPlayers players(any_in({0, 1'000'000}));

    PlayedGame played{start, start};
    for (int attempt = 0; attempt < 1'000'000 && !played.end.is_over(); ++attempt) {
        const auto [seat, move] = players.attempt(played.end);
        if (const auto event = decide(played.end, seat, move)) {
            played.end.apply(*event);
            RC_ASSERT(std::string(broken_invariant(played.end).value_or("")) == std::string());
            played.events.push_back(*event);
        }
    }
    return played;
}

/// The events that stand: a takeback strikes out the entry before it, and that entry's gift.
std::vector<Event> without_takebacks(const std::vector<Event>& events) {
    std::vector<Event> standing;
    std::size_t latest_entry = 0;
    for (const Event& event : events) {
        if (std::holds_alternative<Scored>(event.what)) latest_entry = standing.size();
        if (std::holds_alternative<TakenBack>(event.what)) {
            standing.resize(latest_entry);
        } else {
            standing.push_back(event);
        }
    }
    return standing;
}

int total_from(const std::vector<Event>& events, Seat seat, const HouseRules& rules) {
    int total = 0;
    std::vector<int> upper(rules.columns);
    for (const Event& event : events) {
        const auto* const scored = std::get_if<Scored>(&event.what);
        if (scored == nullptr || event.seat != seat) continue;
        total += scored->entry.points;
        if (scored->field <= Field::sixes) upper[scored->column] += scored->entry.points;
    }
    for (const int sum : upper)
        total += sum >= rules.scoring.upper_threshold ? rules.scoring.upper_bonus : 0;
    return total;
}

Gift gift_in(const Event& event) {
    if (const auto* const scored = std::get_if<Scored>(&event.what)) return scored->gift;
    if (const auto* const gifted = std::get_if<Gifted>(&event.what)) return gifted->gift;
    if (const auto* const left = std::get_if<Left>(&event.what)) return left->gift;
    return {};
}

void ends_with_full_sheets() {
    const Game game = play_any_game().end;
    RC_ASSERT(game.is_over());
    for (Seat seat = 0; seat < game.seats() && !game.ended_early(); ++seat) {
        if (game.player(seat).left) continue;
        for (const Column& column : game.player(seat).sheet)
            RC_ASSERT(column.filled() == game.rules().scoring.fields);
    }
}

void totals_add_up() {
    const auto [start, game, events] = play_any_game();
    const std::vector<Event> standing = without_takebacks(events);
    int best = 0;
    for (Seat seat = 0; seat < game.seats(); ++seat) {
        RC_ASSERT(game.total(seat) == total_from(standing, seat, game.rules()));
        if (!game.player(seat).left) best = std::max(best, game.total(seat));
    }
    for (Seat seat = 0; seat < game.seats(); ++seat) {
        const bool has_won = std::ranges::count(game.winners(), seat) == 1;
        RC_ASSERT(has_won == (!game.player(seat).left && game.total(seat) == best));
    }
}

void bonus_throws_add_up() {
    const auto [start, game, events] = play_any_game();
    std::vector<int> given(game.seats(), game.rules().starting_bonus_throws);
    std::vector<int> spent(game.seats());
    for (const Event& event : without_takebacks(events)) {
        for (const Seat recipient : gift_in(event))
            ++given[recipient];
        const auto* const thrown = std::get_if<Thrown>(&event.what);
        if (thrown != nullptr && thrown->bonus) ++spent[event.seat];
        RC_ASSERT(spent[event.seat] <= given[event.seat]);
    }
    for (Seat seat = 0; seat < game.seats(); ++seat) {
        RC_ASSERT(given[seat] == spent[seat] + game.player(seat).bonus_throws);
    }
}

void replay_gives_the_same_game() {
    auto [replayed, game, events] = play_any_game();
    for (const Event& event : events) {
        RC_ASSERT(replayed.can_apply(event));
        replayed.apply(event);
    }
    RC_ASSERT(replayed == game);
}

}  // namespace

TEST_CASE("Every game ends, and unless it is ended early, with the sheets of all who stayed full") {
    CHECK(rc::check(&ends_with_full_sheets));
}

TEST_CASE("Totals are the entries plus the upper bonuses, and the highest win") {
    CHECK(rc::check(&totals_add_up));
}

TEST_CASE("The bonus throws given are those spent plus those held") {
    CHECK(rc::check(&bonus_throws_add_up));
}

TEST_CASE("Replaying the events gives the same game") {
    CHECK(rc::check(&replay_gives_the_same_game));
}

}  // namespace pasch::tests
