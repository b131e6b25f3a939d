#include "coach/solver/value_table.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace pasch::coach {
namespace {

constexpr double largest_byte = 255;
constexpr double unit_of_doubles = rules::red_fields.size() / largest_byte;

std::uint8_t to_byte(double value) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0, largest_byte)));
}

double log_odds(double chance) {
    constexpr double least = 0.5 / largest_byte;
    chance = std::clamp(chance, least, 1 - least);
    return std::log(chance / (1 - chance));
}

/// Each further throw is taken to raise the odds a little less than the one before.
double chance_with_more_throws(double with_none, double with_most, int more_throws) {
    constexpr double decline = 0.93;
    if (with_most == 0 || with_most == 1) return with_most;
    const double rise = (log_odds(with_most) - log_odds(with_none)) / (detailed_levels - 1);
    const double rises = decline * (1 - std::pow(decline, more_throws)) / (1 - decline);
    return 1 / (1 + std::exp(-log_odds(with_most) - std::max(0.0, rise) * rises));
}

}  // namespace

std::vector<TableRules> tables_needed_for(const rules::HouseRules& rules) {
    OrderSet orders;
    for (int column = 0; column < rules.columns; ++column)
        orders.insert(rules.field_orders[column]);
    std::vector<TableRules> tables;
    for (const rules::FieldOrder order : orders)
        tables.emplace_back(rules.scoring, order);
    return tables;
}

TableRules normalized(const TableRules& rules) {
    const rules::HouseRules defaults;
    rules::HouseRules all{.scoring = rules};
    rules::for_each_rule([&](const auto& rule) {
        if (!rule.needs.empty() && (rule.needs & rules.fields).empty()) rule.in(all) = rule.in(defaults);
    });

    rules::ScoringRules& scoring = all.scoring;
    for (const rules::Field field : rules::red_fields - scoring.fields)
        scoring.points[field] = defaults.scoring.points[field];
    const bool is_out_of_reach =
        (possible_sums(scoring.fields & rules::upper_fields) >> scoring.upper_threshold).none();
    if (is_out_of_reach) scoring.upper_bonus = 0;
    if (scoring.upper_bonus == 0) scoring.upper_threshold = defaults.scoring.upper_threshold;
    if (scoring.extra_five_bonus == 0) scoring.extra_five_paid = defaults.scoring.extra_five_paid;
    return {scoring, rules.order};
}

Details ValueTable::details(const ColumnState& column, int bonus_throws) const {
    const PackedDetails& packed = details_[index_of(column)];
    const int level = std::min(bonus_throws, detailed_levels - 1);
    Details details{packed.spreads[level] * unit_of_spread_, packed.bonus_chances[level] / largest_byte,
                    packed.doubles * unit_of_doubles};
    if (bonus_throws > level) {
        const double with_none = packed.bonus_chances.front() / largest_byte;
        details.bonus_chance = chance_with_more_throws(with_none, details.bonus_chance, bonus_throws - level);
    }
    return details;
}

void ValueTable::publish(const DetailDraft& draft) {
    const auto spread_at = [&](int level, std::size_t index) {
        const double mean = levels_[level][index];
        return std::sqrt(std::max(0.0, draft.mean_squares[level][index] - mean * mean));
    };
    // The padding after the last row holds rubbish.
    const auto for_each_state = [&](const auto& visit) {
        for (int level = 0; level < detailed_levels; ++level) {
            for (std::size_t index = 0; index < level_size() - Layout::padding; ++index)
                visit(level, index);
        }
    };

    double widest = 1;
    for_each_state([&](int level, std::size_t index) { widest = std::max(widest, spread_at(level, index)); });
    unit_of_spread_ = widest / largest_byte;
    details_.resize(level_size());
    for_each_state([&](int level, std::size_t index) {
        PackedDetails& packed = details_[index];
        packed.spreads[level] = to_byte(spread_at(level, index) / unit_of_spread_);
        packed.bonus_chances[level] = to_byte(draft.bonus_chances[level][index] * largest_byte);
        packed.doubles = to_byte(draft.doubles.front()[index] / unit_of_doubles);
    });
    has_details_.store(true, std::memory_order_release);
}

std::vector<std::byte> ValueTable::details_as_bytes() const {
    std::vector<std::byte> bytes(size_of_details());
    std::memcpy(bytes.data(), &unit_of_spread_, sizeof(unit_of_spread_));
    std::ranges::copy(std::as_bytes(std::span(details_)), bytes.begin() + sizeof(unit_of_spread_));
    return bytes;
}

void ValueTable::publish_details(std::span<const std::byte> bytes) {
    details_.resize(level_size());
    std::memcpy(&unit_of_spread_, bytes.data(), sizeof(unit_of_spread_));
    std::ranges::copy(bytes.subspan(sizeof(unit_of_spread_)), std::as_writable_bytes(std::span(details_)).begin());
    has_details_.store(true, std::memory_order_release);
}

std::span<float> ValueTable::level_to_fill(int bonus_throws) {
    levels_[bonus_throws].resize(level_size());
    return levels_[bonus_throws];
}

}  // namespace pasch::coach
