#include "coach/reference.hpp"

#include <algorithm>
#include <map>

namespace pasch::tests {
namespace {

using rules::Dice;
using rules::FieldSet;

constexpr double unknown = -1;
constexpr int ordered_throws = 7776;

Dice nth_throw(int number) {
    Dice dice{};
    for (int& face : dice) {
        face = 1 + number % rules::face_count;
        number /= rules::face_count;
    }
    return dice;
}

Dice sorted(Dice dice) {
    std::ranges::sort(dice);
    return dice;
}

/// Gives each distinct key the next number.
int number_of(std::map<Dice, int>& numbers, const Dice& dice) {
    return numbers.try_emplace(sorted(dice), static_cast<int>(numbers.size())).first->second;
}

/// The chance of each roll when the zeros of `kept` are thrown.
std::map<int, double> chances_after(const Dice& kept, const std::map<Dice, int>& rolls) {
    const int thrown = static_cast<int>(std::ranges::count(kept, 0));
    int ways = 1;
    for (int die = 0; die < thrown; ++die)
        ways *= rules::face_count;

    std::map<int, double> chances;
    for (int way = 0; way < ways; ++way) {
        Dice dice = kept;
        std::copy_n(nth_throw(way).begin(), thrown, dice.begin());
        chances[rolls.at(sorted(dice))] += 1.0 / ways;
    }
    return chances;
}

}  // namespace

ReferenceSolver::ReferenceSolver(const rules::ScoringRules& rules, rules::FieldOrder order)
    : rules_(rules), order_(order), known_(FieldSet::all().bits() + 1) {
    std::map<Dice, int> rolls;
    for (int number = 0; number < ordered_throws; ++number)
        number_of(rolls, nth_throw(number));

    for (int face = 1; face <= rules::face_count; ++face)
        five_alike_rolls_[face - 1] = rolls.at({face, face, face, face, face});

    std::map<Dice, int> holds;
    for (const auto& [dice, roll] : rolls) {
        for (const rules::Field field : rules.fields) {
            first_points_[index_of(field)][roll] = entry_for(rules, field, dice, 1).points;
            later_points_[index_of(field)][roll] = entry_for(rules, field, dice, 2).points;
        }
        for (std::uint32_t held = 0; held < rules::Held::all().bits(); ++held) {
            const int hold = number_of(holds, rules::after_throw(dice, rules::Held::from_bits(held), {}));
            if (std::ranges::count(holds_[roll], hold) == 0) holds_[roll].push_back(hold);
        }
    }

    outcomes_.resize(holds.size());
    for (const auto& [kept, hold] : holds) {
        for (const auto& [roll, chance] : chances_after(kept, rolls))
            outcomes_[hold].push_back({roll, chance});
    }
}

double ReferenceSolver::value(FieldSet open, int upper, int bonus_throws, bool five_scored) {
    if (open.empty()) return 0;
    upper = std::min(upper, rules_.upper_threshold);
    std::vector<double>& known = known_[open.bits()];
    five_scored = five_scored && rules_.extra_five_bonus > 0;
    const std::size_t index = 2 * (bonus_throws * (rules_.upper_threshold + 1) + upper) + (five_scored ? 1 : 0);
    if (index >= known.size()) known.resize(index + 1, unknown);
    if (known[index] == unknown) known[index] = play_turn({open, five_scored, order_}, upper, bonus_throws);
    return known[index];
}

/// Backwards: each array is the value of each roll after that throw.
double ReferenceSolver::play_turn(const rules::Vacancies& column, int upper, int bonus_throws) {
    ByRoll entries = best_entries(2, column, upper, 0);
    ByRoll third = entries;
    for (int stock = 1; stock <= bonus_throws; ++stock) {
        entries = best_entries(2, column, upper, stock);
        third = enter_or_throw(entries, third);
    }
    const ByRoll second = enter_or_throw(entries, third);
    const ByRoll first = enter_or_throw(best_entries(1, column, upper, bonus_throws), second);
    return mean_after(0, first);
}

ReferenceSolver::ByRoll ReferenceSolver::best_entries(int throws, const rules::Vacancies& column, int upper,
                                                      int bonus_throws) {
    const auto worth = [&](rules::Field field, int points) {
        const int sum = upper + (rules::upper_fields.contains(field) ? points : 0);
        const int bonus = upper_bonus_for(rules_, sum) - upper_bonus_for(rules_, upper);
        const bool five_scored = field == rules::Field::five_of_a_kind ? points > 0 : column.five_scored;
        return points + bonus + value(column.open - FieldSet{field}, sum, bonus_throws, five_scored);
    };

    ByRoll best{};
    for (const rules::Field field : next_fields(order_, column.open)) {
        std::array<double, rules::allowed::entry_points.max + 1> by_points{};
        for (int roll = 0; roll < roll_count; ++roll) {
            const int points = (throws == 1 ? first_points_ : later_points_)[index_of(field)][roll];
            if (by_points[points] == 0) by_points[points] = worth(field, points);
            best[roll] = std::max(best[roll], by_points[points]);
        }
    }

    for (int face = 1; face <= rules::face_count; ++face) {
        const rules::Offers offers = offers_for(rules_, column, {face, face, face, face, face}, throws);
        double& of_roll = best[five_alike_rolls_[face - 1]] = 0;
        for (const rules::Field field : offers.fields)
            of_roll = std::max(of_roll, offers[field].extra + worth(field, offers[field].points));
    }
    return best;
}

ReferenceSolver::ByRoll ReferenceSolver::enter_or_throw(const ByRoll& entries, const ByRoll& after_throw) const {
    std::vector<double> hold_values(outcomes_.size());
    for (int hold = 0; hold < std::ssize(outcomes_); ++hold)
        hold_values[hold] = mean_after(hold, after_throw);

    ByRoll best = entries;
    for (int roll = 0; roll < roll_count; ++roll) {
        for (const int hold : holds_[roll])
            best[roll] = std::max(best[roll], hold_values[hold]);
    }
    return best;
}

double ReferenceSolver::mean_after(int hold, const ByRoll& values) const {
    double mean = 0;
    for (const auto [roll, chance] : outcomes_[hold])
        mean += chance * values[roll];
    return mean;
}

}  // namespace pasch::tests
