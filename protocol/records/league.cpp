#include "protocol/records/league.hpp"

#include <algorithm>
#include <cmath>

namespace pasch::protocol {
namespace {

/// Elo's K: the most that one game can change a rating.
constexpr double most_change = 32;

/// A player who is rated this much higher is expected to finish ahead ten times as often as behind.
constexpr double tenfold_lead = 400;

/// An entrant in one game. Bots of one level, and people who were merged, make a side of several seats.
struct Side {
    Entrant entrant;
    std::vector<Placing*> seats;
};

bool has_resigned(const Placing& placing) {
    return placing.attendance == Attendance::resigned;
}

bool is_excused(const Placing& placing) {
    return placing.attendance == Attendance::excused;
}

bool has_full_sheet(const Result& result, const Placing& placing) {
    return !result.ended_early && !placing.left && placing.sheet.columns > 0;
}

bool may_set_record(const Result& result, const Placing& placing) {
    return has_full_sheet(result, placing) && !placing.is_aided();
}

std::vector<Side> sides_of(Result& result, const Merges& merges) {
    std::vector<Side> sides;
    for (Placing& placing : result.placings) {
        if (is_excused(placing)) continue;
        const Entrant entrant = entrant_of(placing.player, merges);
        const auto known = std::ranges::find(sides, entrant, &Side::entrant);
        (known == sides.end() ? sides.emplace_back(entrant) : *known).seats.push_back(&placing);
    }
    return sides;
}

/// Greater if `one` finished ahead. After an early end, those who stayed have no order among them.
std::partial_ordering order_of(const Result& result, const Placing& one, const Placing& other) {
    if (has_resigned(one) && has_resigned(other)) return std::partial_ordering::equivalent;
    if (has_resigned(one)) return std::partial_ordering::less;
    if (has_resigned(other)) return std::partial_ordering::greater;
    if (result.ended_early) return std::partial_ordering::unordered;
    return one.total <=> other.total;
}

/// Adds each pair of their seats to `duel`.
Duel with_pairs(Duel duel, const Result& result, const Side& side, const Side& opponent) {
    for (const Placing* const one : side.seats) {
        for (const Placing* const other : opponent.seats) {
            const std::partial_ordering order = order_of(result, *one, *other);
            if (std::is_gt(order)) ++duel.ahead;
            if (std::is_eq(order)) ++duel.level;
            if (std::is_lt(order)) ++duel.behind;
        }
    }
    return duel;
}

bool has_won(const Result& result, const Side& side, std::span<const Side> sides) {
    const auto leads = [&](const Placing* seat) {
        const auto is_no_better = [&](const Placing* other) { return std::is_gteq(order_of(result, *seat, *other)); };
        return !has_resigned(*seat) && std::ranges::all_of(sides, [&](const Side& opponent) {
            return &opponent == &side || std::ranges::all_of(opponent.seats, is_no_better);
        });
    };
    return std::ranges::any_of(side.seats, leads);
}

/// Elo for several sides: each pair of them is one game, and a side's change is the mean over its pairs. So the
/// changes add up to 0.
std::vector<double> rating_changes(Season& season, const Result& result, std::span<const Side> sides) {
    std::vector<double> ratings;
    ratings.reserve(sides.size());
    for (const Side& side : sides)
        ratings.push_back(season.entries[side.entrant].rating);

    std::vector<double> changes(sides.size());
    for (std::size_t one = 0; one < sides.size(); ++one) {
        for (std::size_t other = 0; other < one; ++other) {
            const Duel duel = with_pairs({}, result, sides[one], sides[other]);
            if (duel.games() == 0) continue;
            const double scored =
                static_cast<double>(2 * duel.ahead + duel.level) / static_cast<double>(2 * duel.games());
            const double expected = 1 / (1 + std::pow(10, (ratings[other] - ratings[one]) / tenfold_lead));
            const double change = most_change * (scored - expected) / static_cast<double>(sides.size() - 1);
            changes[one] += change;
            changes[other] -= change;
        }
    }
    return changes;
}

/// Moves the set with these rules to the front, or begins one there with this id.
RuleSet& make_latest(std::vector<RuleSet>& rule_sets, const rules::HouseRules& rules, int id) {
    const auto known = std::ranges::find(rule_sets, rules, &RuleSet::rules);
    const bool is_known = known != rule_sets.end();
    const RuleSet latest = is_known ? *known : RuleSet{id, rules};
    if (is_known) rule_sets.erase(known);
    if (rule_sets.size() >= most_rule_sets) rule_sets.pop_back();
    return *rule_sets.insert(rule_sets.begin(), latest);
}

/// Adds a side's sheets to its entry, under the latest of the season's rule sets.
void add_scores(Season& season, const Result& result, const Side& side) {
    if (result.paper) return;
    RuleSet& rule_set = season.rule_sets.front();
    std::map<int, Scores>& by_rule_set = season.entries[side.entrant].scores;
    std::erase_if(by_rule_set, [&](const auto& scores) {
        return std::ranges::count(season.rule_sets, scores.first, &RuleSet::id) == 0;
    });

    ColumnSum sum;
    std::optional<int> best;
    for (const Placing* const seat : side.seats) {
        if (has_full_sheet(result, *seat)) sum += seat->sheet;
        if (may_set_record(result, *seat)) best = std::max(best, std::optional(seat->best_column));
    }
    if (sum.columns == 0) return;

    Scores& scores = by_rule_set[rule_set.id];
    scores.all += sum;
    scores.best_column = std::max(scores.best_column, best);
    rule_set.best_column = std::max(rule_set.best_column, best);
    if (scores.latest.size() >= most_latest_scores) scores.latest.erase(scores.latest.begin());
    scores.latest.push_back(sum);
}

void add_duels(Season& season, const Result& result, std::span<const Side> sides) {
    for (const Side& side : sides) {
        std::map<Entrant, Duel>& duels = season.entries[side.entrant].duels;
        for (const Side& opponent : sides) {
            if (&opponent == &side) continue;
            Duel& duel = duels[opponent.entrant];
            duel = with_pairs(duel, result, side, opponent);
            if (duel.games() == 0) duels.erase(opponent.entrant);
        }
    }
}

void add_to_season(Season& season, const Result& result, std::span<const Side> sides, std::span<const double> changes) {
    for (std::size_t index = 0; index < sides.size(); ++index) {
        const Side& side = sides[index];
        LeagueEntry& entry = season.entries[side.entrant];
        entry.name = side.seats.front()->player.name;
        entry.rating += changes[index];
        ++entry.games;
        if (has_won(result, side, sides)) ++entry.wins;
        for (const Placing* const seat : side.seats)
            entry.tally += seat->tally;
        add_scores(season, result, side);
    }
    if (sides.size() <= most_players_for_duels) add_duels(season, result, sides);
}

/// Sets the `rated` of the sides' seats. `ever` is as it is before the game, but for its latest rule set.
void rate_seats(const Season& ever, const Result& result, std::span<const Side> sides,
                std::span<const double> changes) {
    static const RuleSet unknown_rules;
    const RuleSet& rule_set = result.paper ? unknown_rules : ever.rule_sets.front();
    int best_of_game = 0;
    for (const Placing& placing : result.placings) {
        if (may_set_record(result, placing)) best_of_game = std::max(best_of_game, placing.best_column);
    }
    for (std::size_t index = 0; index < sides.size(); ++index) {
        const LeagueEntry& entry = ever.entries.at(sides[index].entrant);
        const auto scores = entry.scores.find(rule_set.id);
        for (Placing* const seat : sides[index].seats) {
            const auto beats = [&](const std::optional<int>& record) {
                return may_set_record(result, *seat) && record && seat->best_column > *record;
            };
            Best best = Best::none;
            if (scores != entry.scores.end() && beats(scores->second.best_column)) best = Best::personal;
            if (seat->best_column == best_of_game && beats(rule_set.best_column)) best = Best::club;
            seat->rated = Rated{entry.rating + changes[index], changes[index], best};
        }
    }
}

}  // namespace

bool is_rated(const Result& result) {
    if (result.is_friendly || result.placings.size() < 2) return false;
    if (std::ranges::all_of(result.placings, is_excused)) return false;
    return !result.ended_early || std::ranges::any_of(result.placings, has_resigned);
}

Entrant entrant_of(const Participant& player, const Merges& merges) {
    if (player.bot) return {.bot = player.bot};
    const auto merged = merges.find(player.id);
    return {.person = merged == merges.end() ? player.id : merged->second};
}

rules::HouseRules rules_that_score(const rules::HouseRules& rules) {
    rules::HouseRules scoring{.scoring = rules.scoring};
    scoring.field_orders = rules.field_orders.trimmed_to(rules.columns);
    if (!std::ranges::empty(scoring.field_orders)) scoring.columns = rules.columns;
    // Columns that are filled one by one are each a game of their own. A free choice among them scores higher.
    if (rules.columns > 1 && rules.column_order == rules::ColumnOrder::whole_sheet) {
        scoring.columns = rules.columns;
        scoring.column_order = rules.column_order;
        scoring.column_factors = rules.column_factors.trimmed_to(rules.columns);
    }
    return scoring;
}

void add_result(League& league, Result& result, const Merges& merges) {
    for (Placing& placing : result.placings)
        placing.rated.reset();
    if (!is_rated(result)) return;
    const std::vector<Side> sides = sides_of(result, merges);
    const rules::HouseRules scoring = rules_that_score(result.rules);

    Season& ever = league[all_time];
    Season& year = league[result.season];
    if (!result.paper) make_latest(year.rule_sets, scoring, make_latest(ever.rule_sets, scoring, result.number).id);
    const std::vector<double> changes = rating_changes(ever, result, sides);
    rate_seats(ever, result, sides, changes);
    add_to_season(ever, result, sides, changes);
    add_to_season(year, result, sides, rating_changes(year, result, sides));
}

League league_of(std::span<Result> results, const Merges& merges) {
    std::ranges::sort(results, {}, [](const Result& result) { return std::pair(result.ended_at, result.number); });
    League league;
    for (Result& result : results)
        add_result(league, result, merges);
    return league;
}

}  // namespace pasch::protocol
