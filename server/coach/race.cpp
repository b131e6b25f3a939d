#include "coach/race.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "coach/best_play.hpp"
#include "coach/turn_tree.hpp"
#include "protocol/rules/gifts.hpp"

namespace pasch::coach {
namespace {

/// A gift that comes later has fewer turns in which to be of use.
constexpr double worth_of_later_gift = 0.8;

/// Far less than any real difference between chances, and far more than their rounding.
constexpr double worth_of_point = 1e-7;

double chance_of_double(const rules::ScoringRules& rules, rules::Field field) {
    double ways = 0;
    for (int pool = first_full_pool; pool < pool_count; ++pool) {
        if (entry_for(rules, field, pools().faces[pool], 1).is_double) ways += pools().orders[pool];
    }
    return ways / ways_to_throw(rules::dice_count);
}

double share_of_each_opponent(rules::GiftPolicy policy, int players) {
    if (policy == rules::GiftPolicy::none || players < 2) return 0;
    return policy == rules::GiftPolicy::all ? 1 : 1.0 / (players - 1);
}

Forecast raised_by(int points, const Forecast& forecast) {
    Forecast raised{forecast.mean + points, forecast.variance};
    for (const auto& [total, chance] : forecast.exact)
        raised.exact[total + points] = chance;
    return raised;
}

}  // namespace

Race::Race(const rules::Game& game, const ValueTable& table)
    : game_(game), table_(table), outlook_(best_play(table, game.rules().column_order)), gift_worths_(game.seats()) {
    for (rules::Seat seat = 0; seat < game.seats(); ++seat)
        players_ += game.player(seat).left ? 0 : 1;
    const double share = share_of_each_opponent(game.rules().gift_policy, players_);
    if (share == 0 || !game.rules().scoring.double_first_throw) return;

    for (const rules::Field field : game.rules().scoring.fields & rules::red_fields)
        double_chances_[index_of(field)] = chance_of_double(game.rules().scoring, field);
    for (rules::Seat seat = 0; seat < game.seats(); ++seat) {
        if (game.player(seat).left) continue;
        const Position position = position_of(game, seat);
        const BySpent values = outlook_(position.columns, position.bonus_throws + rules::gift_throws);
        gift_worths_[seat] = share * (values.front() - values[rules::gift_throws]);
        sum_of_gift_worths_ += gift_worths_[seat];
    }
}

std::vector<double> Race::win_chances() const {
    std::vector<double> by_seat(game_.seats());
    if (game_.is_over()) {
        const std::vector<rules::Seat> winners = game_.winners();
        for (const rules::Seat seat : winners)
            by_seat[seat] = 1.0 / static_cast<double>(winners.size());
        return by_seat;
    }

    std::vector<Forecast> totals;
    for (rules::Seat seat = 0; seat < game_.seats(); ++seat) {
        if (!game_.player(seat).left) totals.push_back(total_of(seat));
    }
    const std::vector<double> chances = chances_of_highest(totals);
    auto next = chances.begin();
    for (rules::Seat seat = 0; seat < game_.seats(); ++seat) {
        if (!game_.player(seat).left) by_seat[seat] = *next++;
    }
    return by_seat;
}

Advice Race::advise_for_win(rules::Seat seat, Advice by_points) const {
    std::vector<Forecast> rivals;
    for (const rules::Seat rival : game_.opponents_of(seat))
        rivals.push_back(total_of(rival));
    const Target target(rivals);

    const Position position = position_of(game_, seat);
    std::map<std::tuple<int, rules::FieldSet, int, bool, int>, Forecast> futures;
    TurnTree tree(position);
    tree.play_for([&](const Ending& ending) {
        const ColumnState& after = ending.column_after;
        const auto [future, is_new] =
            futures.try_emplace({ending.score.column, after.open, after.upper, after.five_scored, ending.spent});
        if (is_new) future->second = forecast_of(columns_after(position, ending), position.bonus_throws - ending.spent);
        const double lead = game_.total(seat) + ending.points() - (ending.entry.is_double ? gift_by(seat) : 0);
        return target.chance_to_beat(future->second, lead) + worth_of_point * (ending.points() + future->second.mean);
    });

    Advice advice = std::move(by_points);
    for (RatedMove& rated : advice.moves)
        rated.expected = tree.worth_of(rated.move);
    // Rounding must not undo the order by points, which puts an entry before a pointless throw.
    const auto rank = [](const RatedMove& rated) { return -std::round(rated.expected / (worth_of_point / 100)); };
    std::ranges::stable_sort(advice.moves, {}, rank);
    advice.expected = advice.moves.front().expected;
    return advice;
}

Forecast Race::total_of(rules::Seat seat) const {
    const Position position = position_of(game_, seat);
    return raised_by(game_.total(seat), forecast_of(position.columns, position.bonus_throws));
}

double Race::gift_by(rules::Seat seat) const {
    return (sum_of_gift_worths_ - gift_worths_[seat]) / (players_ - 1);
}

Forecast Race::forecast_of(std::span<const ColumnState> columns, int bonus_throws) const {
    const int turns = turns_left(columns);
    if (turns == 0) return Forecast::of({{0, 1}});
    if (turns == 1) return last_turn_of(columns, bonus_throws);

    const double too_much = overstatement(table_, game_.rules().column_order, columns);
    Forecast forecast{.mean = outlook_(columns, bonus_throws).front() - too_much};
    for (const ColumnState& column : columns) {
        const double spread = column.factor * table_.details(column, share_of_stock(columns, bonus_throws)).spread;
        forecast.variance += spread * spread;
    }
    allow_for_gifts(forecast, columns);
    return forecast;
}

/// One field gives anything but a bell curve.
Forecast Race::last_turn_of(std::span<const ColumnState> columns, int bonus_throws) const {
    const ColumnState& column = *std::ranges::find_if(columns, [](const auto& each) { return !each.open.empty(); });
    const Position position{game_.rules().scoring, {column}, {0}, bonus_throws};
    TurnTree tree(position);
    tree.play_for(&Ending::points);
    std::map<int, double> chances;
    for (const auto& [ending, chance] : tree.outcomes_of(rules::Throw{}))
        chances[ending.points()] += chance;
    return Forecast::of(std::move(chances));
}

/// Only differences decide a game, so what a double gives to everyone else counts as taken from its maker. That also
/// narrows the spread, since it comes off the luckiest games.
void Race::allow_for_gifts(Forecast& forecast, std::span<const ColumnState> columns) const {
    const double gift = worth_of_later_gift * sum_of_gift_worths_ / players_;
    if (gift == 0) return;
    const bool has_free_choice = game_.rules().column_order == rules::ColumnOrder::whole_sheet;
    double change_of_variance = 0;
    for (const ColumnState& column : columns) {
        // A field stays open for about half of the turns in which it could be filled.
        const int turns = has_free_choice ? turns_left(columns) : column.open.size();
        const double tries = column.order == rules::FieldOrder::free ? (turns + 1) / 2.0 : 1;
        for (const rules::Field field : column.open & rules::red_fields) {
            const double chance = 1 - std::pow(1 - double_chances_[index_of(field)], tries);
            const double gain = column.factor * game_.rules().scoring.points[field];
            forecast.mean -= chance * gift;
            change_of_variance += chance * (1 - chance) * gift * (gift - 2 * gain);
        }
    }
    forecast.variance = std::max(forecast.variance / 2, forecast.variance + change_of_variance);
}

}  // namespace pasch::coach
