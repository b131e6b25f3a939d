#include <algorithm>
#include <map>
#include <set>

#include <rapidcheck.h>

#include "protocol/rules/decide.hpp"
#include "support/any_rules.hpp"
#include "support/catch.hpp"
#include "support/invariants.hpp"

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
        const Seat mover = game.turns()[below(static_cast<int>(game.turns().size()))].seat;
        if (below(15'000) == 0) return {anyone, Leave{}};
        if (below(150'000) == 0) return {anyone, End{}};
        switch (below(8)) {
            case 0: return {anyone, below(2) == 0 ? Move(TakeBack{}) : Move(CloseRound{})};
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

/// The events that stand: a takeback strikes out its player's entry, and that entry's gift.
std::vector<Event> without_takebacks(const std::vector<Event>& events) {
    std::vector<Event> standing;
    std::map<Seat, std::size_t> latest_entry;
    for (const Event& event : events) {
        if (std::holds_alternative<Scored>(event.what)) latest_entry[event.seat] = standing.size();
        standing.push_back(event);
        if (!std::holds_alternative<TakenBack>(event.what)) continue;
        for (Event& struck : std::span(standing).subspan(latest_entry[event.seat])) {
            if (auto* const left = std::get_if<Left>(&struck.what)) left->gift.clear();
            if (struck.seat == event.seat) struck.what = TakenBack{};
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
        total += rules.column_factors[scored->column] * (scored->entry.points + scored->entry.extra);
        if (scored->field <= Field::sixes) upper[scored->column] += scored->entry.points;
    }
    for (int column = 0; column < rules.columns; ++column) {
        if (upper[column] >= rules.scoring.upper_threshold)
            total += rules.column_factors[column] * rules.scoring.upper_bonus;
    }
    return total;
}

Gift gift_in(const Event& event) {
    if (const auto* const scored = std::get_if<Scored>(&event.what)) return scored->gift;
    if (const auto* const gifted = std::get_if<Gifted>(&event.what)) return gifted->gift;
    if (const auto* const left = std::get_if<Left>(&event.what)) return left->gift;
    return {};
}

Gift gifts_at_close(const RoundClosed& closed, const std::set<Seat>& playing) {
    Gift throws;
    for (const auto& [giver, gift] : closed.handouts) {
        throws.insert(throws.end(), gift.begin(), gift.end());
        for (const Seat seat : playing) {
            if (gift.empty() && seat != giver) throws.insert(throws.end(), 2, seat);
        }
    }
    return throws;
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
    std::set<Seat> playing;
    for (Seat seat = 0; seat < game.seats(); ++seat)
        playing.insert(seat);
    for (const Event& event : without_takebacks(events)) {
        if (std::holds_alternative<Left>(event.what)) playing.erase(event.seat);
        const auto* const closed = std::get_if<RoundClosed>(&event.what);
        const Gift at_once = game.is_together() ? Gift{} : gift_in(event);
        for (const Seat recipient : closed != nullptr ? gifts_at_close(*closed, playing) : at_once)
            ++given[recipient];
        const auto* const thrown = std::get_if<Thrown>(&event.what);
        if (thrown != nullptr && thrown->bonus) ++spent[event.seat];
        RC_ASSERT(spent[event.seat] <= given[event.seat]);
    }
    for (Seat seat = 0; seat < game.seats(); ++seat) {
        RC_ASSERT(given[seat] == spent[seat] + game.player(seat).bonus_throws);
    }
}

void steps_are_answered_once() {
    auto [game, end, events] = play_any_game();
    std::set<Step> answered;
    for (const Event& event : events) {
        const Game before = game;
        RC_ASSERT(answered.insert(game.step_of(event)).second);
        game.apply(event);
        if (!game.is_together() || std::holds_alternative<RoundClosed>(event.what)) continue;
        for (const Turn& turn : game.turns())
            RC_ASSERT(turn.seat == event.seat || turn == *before.turn_of(turn.seat));
    }
    RC_ASSERT(game.latest_step() > *answered.rbegin());
}

using MovesBySeat = std::vector<std::vector<Move>>;

/// Plays each seat's moves in their order, and the seats in a random one.
void play_interleaved(Game& game, MovesBySeat moves, rc::Random& random) {
    const auto has_moves = [](const std::vector<Move>& own) { return !own.empty(); };
    while (std::ranges::any_of(moves, has_moves)) {
        const auto seat = static_cast<Seat>(random.next() % moves.size());
        if (moves[seat].empty()) continue;
        game.apply(decide(game, seat, moves[seat].front()).value());
        moves[seat].erase(moves[seat].begin());
    }
}

void order_within_a_round_is_irrelevant() {
    HouseRules rules = draw_rules(any_in);
    rules.turn_order = TurnOrder::together;
    Game game(rules, any_in({2, 6}), 0);
    Game twin = game;
    BlindPlayers players(any_in({0, 1'000'000}));
    rc::Random random(any_in({0, 1'000'000}));

    MovesBySeat round(game.seats());
    while (!game.is_over()) {
        const auto [seat, move] = players.attempt(game);
        const auto event = decide(game, seat, move);
        if (!event || std::holds_alternative<End>(move)) continue;
        game.apply(*event);
        const bool closes = std::holds_alternative<CloseRound>(move);
        if (!closes) round[seat].push_back(move);
        if (!closes && !game.is_over()) continue;

        play_interleaved(twin, std::exchange(round, MovesBySeat(game.seats())), random);
        if (closes) twin.apply(decide(twin, seat, move).value());
        if (closes) RC_ASSERT(twin.places() == game.places());
        for (Seat each = 0; each < game.seats(); ++each)
            RC_ASSERT(twin.player(each) == game.player(each));
    }
    RC_ASSERT(twin.is_over() && twin.winners() == game.winners());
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

TEST_CASE("No step is answered twice, and together nobody's move touches another's turn") {
    CHECK(rc::check(&steps_are_answered_once));
}

TEST_CASE("Together, the same moves in any interleaving give the same sheets, gifts and winners") {
    CHECK(rc::check(&order_within_a_round_is_irrelevant));
}

TEST_CASE("Replaying the events gives the same game") {
    CHECK(rc::check(&replay_gives_the_same_game));
}

}  // namespace pasch::tests
