#include "protocol/records/standings.hpp"

#include <cmath>

#include "protocol/wire/rules_json.hpp"

namespace pasch::protocol {
namespace {

/// Elo's K: the most that one game can change a rating.
constexpr double most_change = 32;

/// A player who is rated this much higher is expected to finish ahead ten times as often as behind.
constexpr double tenfold_lead = 400;

double outcome_of(int total, int other_total) {
    if (total == other_total) return 0.5;
    return total > other_total ? 1 : 0;
}

void write(JsonWriter& json, const Duel& duel) {
    json.object([&] {
        json.member("name", duel.name);
        json.member("bot", duel.bot);
        json.member("ahead", duel.ahead);
        json.member("behind", duel.behind);
        json.member("level", duel.level);
    });
}

void write(JsonWriter& json, const Standing& standing) {
    const Tally& tally = standing.tally;
    std::optional<double> average;
    if (tally.columns > 0) average = static_cast<double>(tally.points) / static_cast<double>(tally.columns);
    json.object([&] {
        json.member("name", standing.name);
        json.member("bot", standing.bot);
        json.member("rating", standing.rating);
        json.member("games", tally.games);
        json.member("wins", tally.wins);
        json.member("doubles", tally.doubles);
        json.member("throws_given", tally.throws_given);
        json.member("throws_received", tally.throws_received);
        json.member("average_column", average);
        json.member("best_column", average ? std::optional(tally.best_column) : std::nullopt);
        json.member("scores", standing.scores);
        json.key("duels").array(standing.duels, [&](const Duel& duel) { write(json, duel); });
    });
}

}  // namespace

int season_of(Time time) {
    return static_cast<int>(std::chrono::year_month_day(std::chrono::floor<std::chrono::days>(time)).year());
}

std::vector<double> rating_changes(std::span<const double> ratings, std::span<const int> totals) {
    std::vector<double> changes(ratings.size());
    for (std::size_t one = 0; one < ratings.size(); ++one) {
        for (std::size_t other = 0; other < one; ++other) {
            const double expected = 1 / (1 + std::pow(10, (ratings[other] - ratings[one]) / tenfold_lead));
            const double surprise = outcome_of(totals[one], totals[other]) - expected;
            const double change = most_change * surprise / static_cast<double>(ratings.size() - 1);
            changes[one] += change;
            changes[other] -= change;
        }
    }
    return changes;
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

std::string encode_page(const Standings& standings) {
    return json_object([&](JsonWriter& json) {
        json.member("season", standings.season);
        json.member("seasons", standings.seasons);
        json.member("rule_set", standings.rule_set);
        json.key("rule_sets").array(standings.rule_sets, [&](const RuleSet& rule_set) {
            json.object([&] {
                json.member("id", rule_set.id);
                write(json.key("rules"), rule_set.rules);
            });
        });
        json.key("players").array(standings.items, [&](const Standing& standing) { write(json, standing); });
        json.member("next", standings.next);
    });
}

}  // namespace pasch::protocol
