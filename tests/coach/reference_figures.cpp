#include "coach/reference_figures.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "protocol/rules/offers.hpp"

namespace pasch::tests {
namespace {

using Figures = ReferenceFigures::Figures;

bool is_alike(const Figures& one, const Figures& other) {
    const auto is_close = [](double first, double second) { return std::abs(first - second) < 1e-6; };
    return is_close(one.mean_square, other.mean_square) && is_close(one.bonus_chance, other.bonus_chance) &&
           is_close(one.doubles, other.doubles) && is_close(one.turn_points, other.turn_points) &&
           std::ranges::equal(one.field_chances, other.field_chances, is_close);
}

}  // namespace

Figures ReferenceFigures::before_turn(const coach::ColumnState& column, int bonus_throws) {
    return column.open.empty() ? Figures{} : figures_at({column, bonus_throws, 1, {}});
}

Figures ReferenceFigures::after_move(const coach::Position& position, const rules::Move& move) {
    const Moment moment{position.columns.front(), position.bonus_throws, position.throws, position.dice};
    const auto* const score = std::get_if<rules::Score>(&move);
    return score != nullptr ? after_entry(moment, score->field) : after_hold(moment, std::get<rules::Throw>(move).held);
}

Figures ReferenceFigures::figures_at(Moment moment) {
    std::ranges::sort(moment.dice);
    if (const auto found = known_.find(moment.key()); found != known_.end()) return found->second;
    const Figures figures = moment.dice.front() == 0 ? after_next_die(moment) : after_best_move(moment);
    return known_[moment.key()] = figures;
}

Figures ReferenceFigures::after_next_die(const Moment& moment) {
    Figures sum;
    for (int face = 1; face <= rules::face_count; ++face) {
        Moment next = moment;
        next.dice.front() = face;
        const Figures figures = figures_at(next);
        for (const auto figure : {&Figures::mean, &Figures::mean_square, &Figures::bonus_chance, &Figures::doubles,
                                  &Figures::turn_points, &Figures::tie_chance}) {
            sum.*figure += figures.*figure / rules::face_count;
        }
        for (int field = 0; field < rules::field_count; ++field)
            sum.field_chances[field] += figures.field_chances[field] / rules::face_count;
    }
    return sum;
}

Figures ReferenceFigures::after_best_move(const Moment& moment) {
    std::vector<Figures> moves;
    for (const rules::Field field : offers_for(rules_, moment.column.vacancies(), moment.dice, moment.throws).fields)
        moves.push_back(after_entry(moment, field));
    const bool may_throw = moment.throws < rules::regular_throws || moment.bonus_throws > 0;
    for (std::uint32_t held = 0; may_throw && held < rules::Held::all().bits(); ++held)
        moves.push_back(after_hold(moment, rules::Held::from_bits(held)));

    Figures best = std::ranges::max(moves, {}, &Figures::mean);
    const auto is_rival = [&](const Figures& move) { return move.mean > best.mean - 1e-4 && !is_alike(move, best); };
    if (std::ranges::any_of(moves, is_rival)) best.tie_chance = 1;
    return best;
}

Figures ReferenceFigures::after_entry(const Moment& moment, rules::Field field) {
    const rules::Entry entry = offers_for(rules_, moment.column.vacancies(), moment.dice, moment.throws)[field];
    const coach::ColumnState after = moment.column.after(field, entry.points);
    const int bonus = upper_bonus_for(rules_, after.upper) - upper_bonus_for(rules_, moment.column.upper);
    const double points = entry.points + entry.extra + bonus;

    const Figures later = before_turn(after, moment.bonus_throws);
    Figures figures{.mean = points + later.mean,
                    .mean_square = points * points + 2 * points * later.mean + later.mean_square,
                    .bonus_chance = bonus > 0 ? 1 : later.bonus_chance,
                    .doubles = (entry.is_double ? 1 : 0) + later.doubles,
                    .turn_points = points - bonus,
                    .tie_chance = later.tie_chance};
    figures.field_chances[index_of(field)] = entry.points > 0 ? 1 : 0;
    return figures;
}

Figures ReferenceFigures::after_hold(const Moment& moment, rules::Held held) {
    const int spent = moment.throws >= rules::regular_throws ? 1 : 0;
    return figures_at(
        {moment.column, moment.bonus_throws - spent, moment.throws + 1, rules::after_throw(moment.dice, held, {})});
}

}  // namespace pasch::tests
