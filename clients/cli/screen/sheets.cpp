#include "clients/cli/screen/sheets.hpp"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "clients/cli/game/house_rules.hpp"
#include "protocol/words/words.hpp"

namespace pasch::cli {
namespace {

using protocol::ColumnSums;

constexpr int label_width = 20;
constexpr int cell_width = 5;
constexpr int least_sheet_width = 11;

Span cell(std::string_view text, Style style = Style::plain) {
    return {right_aligned(text, cell_width), style};
}

Span label(rules::Field field) {
    return {left_aligned(fmt::format("{:>3} {}", shortcut_of(field), protocol::field_name(field)), label_width)};
}

Span label(std::string_view text) {
    return {left_aligned(fmt::format("    {}", text), label_width), Style::faint};
}

/// A filled field's points, "+12" for what the dice would score there, or a dot.
Span field_cell(const View& view, PlayerId player, int column, rules::Field field) {
    if (const int* const points = protocol::find_entry(view.column(player, column).fields, field)) {
        return cell(std::to_string(*points));
    }
    const bool is_mover = view.turn && view.turn->player == player;
    const protocol::ColumnOffers offers = is_mover ? offers_in(*view.turn, column) : protocol::ColumnOffers{};
    const int* const offer = protocol::find_entry(offers.options, field);
    if (offer == nullptr) return cell(".", Style::faint);
    if (offers.doubles.contains(field)) return cell(fmt::format("*{}", *offer), Style::notice);
    return cell(fmt::format("+{}", *offer), *offer > 0 ? Style::good : Style::faint);
}

bool has_special_columns(const rules::HouseRules& rules) {
    return !std::ranges::empty(rules.column_factors.trimmed_to(rules.columns)) ||
           !std::ranges::empty(rules.field_orders.trimmed_to(rules.columns));
}

/// Its number, with `x2` for a factor, and `v` or `^` for its order.
Span column_head(const rules::HouseRules& rules, int column) {
    std::string text = std::to_string(column + 1);
    if (rules.column_factors[column] > 1) text += fmt::format("x{}", rules.column_factors[column]);
    if (rules.field_orders[column] != rules::FieldOrder::free) {
        text += rules.field_orders[column] == rules::FieldOrder::down ? 'v' : '^';
    }
    return cell(text, Style::faint);
}

int sheet_width(const View& view) {
    return std::max(least_sheet_width, 1 + cell_width * view.room.rules.columns);
}

Lines draw_side_by_side(const View& view, std::span<const PlayerId> players) {
    const rules::HouseRules& rules = view.room.rules;
    Lines lines;
    const auto add_row = [&](Span heading, const std::function<Span(PlayerId, int column)>& cell_of) {
        Line& line = lines.emplace_back(Line{std::move(heading)});
        for (const PlayerId player : players) {
            line.push_back({std::string(sheet_width(view) - cell_width * rules.columns, ' ')});
            for (int column = 0; column < rules.columns; ++column)
                line.push_back(cell_of(player, column));
        }
    };
    const auto add_fields = [&](rules::FieldSet fields) {
        for (const rules::Field field : in_sheet_order(fields))
            add_row(label(field), [&](PlayerId player, int column) { return field_cell(view, player, column, field); });
    };
    const auto add_sums = [&](std::string_view heading, int ColumnSums::* sum) {
        add_row(label(heading), [&](PlayerId player, int column) {
            return cell(std::to_string(view.column(player, column).*sum), Style::faint);
        });
    };
    const auto add_wide_row = [&](std::string_view heading, const std::function<std::string(PlayerId)>& text_of) {
        Line& line = lines.emplace_back(Line{label(heading)});
        for (const PlayerId player : players)
            line.push_back({" " + right_aligned(text_of(player), sheet_width(view) - 1), Style::bold});
    };

    add_wide_row("", [&](PlayerId player) { return view.name(player); });
    if (has_special_columns(rules))
        add_row(label(""), [&](PlayerId, int column) { return column_head(rules, column); });
    add_fields(rules.scoring.fields & rules::upper_fields);
    if (!(rules.scoring.fields & rules::upper_fields).empty()) {
        add_sums("Upper section", &ColumnSums::upper);
        add_sums(fmt::format("Bonus from {}", rules.scoring.upper_threshold), &ColumnSums::upper_bonus);
    }
    add_fields(rules.scoring.fields - rules::upper_fields);
    if (rules.scoring.extra_five_bonus > 0) add_sums("Extra fives", &ColumnSums::extra);
    if (rules.columns > 1) add_sums("Column", &ColumnSums::total);
    add_wide_row("Total", [&](PlayerId player) { return std::to_string(view.total(player)); });
    return lines;
}

/// The part of our sheet that the dice can go into.
Lines draw_section(const View& view, rules::FieldSet section) {
    const rules::FieldSet fields = view.room.rules.scoring.fields & section;
    Lines lines;
    if (fields.empty()) return lines;
    const auto add_row = [&](Span heading, const std::function<Span(int column)>& cell_of) {
        Line& line = lines.emplace_back(Line{std::move(heading)});
        for (const int column : view.turn->columns)
            line.push_back(cell_of(column));
    };
    if (view.room.rules.columns > 1) {
        add_row(label("Column"), [&](int column) { return column_head(view.room.rules, column); });
    }
    for (const rules::Field field : in_sheet_order(fields))
        add_row(label(field), [&](int column) { return field_cell(view, view.me, column, field); });
    const auto extra_here = [&](int column) {
        const protocol::ColumnOffers offers = offers_in(*view.turn, column);
        const bool is_here = offers.extra_in ? section.contains(*offers.extra_in) : section != rules::upper_fields;
        return is_here ? offers.extra : 0;
    };
    if (std::ranges::any_of(view.turn->columns, extra_here)) {
        add_row(label("And extra"),
                [&](int column) { return cell(fmt::format("+{}", extra_here(column)), Style::notice); });
    }
    if (section == rules::upper_fields) {
        add_row(label(fmt::format("Upper, of {}", view.room.rules.scoring.upper_threshold)),
                [&](int column) { return cell(std::to_string(view.column(view.me, column).upper), Style::faint); });
    }
    return lines;
}

}  // namespace

Lines draw_sheets(const View& view, int width) {
    const std::size_t abreast = std::max(1, (width - label_width) / sheet_width(view));
    Lines lines;
    for (std::span rest(view.room.seats); !rest.empty(); rest = rest.subspan(std::min(abreast, rest.size()))) {
        lines.emplace_back();
        append(lines, draw_side_by_side(view, rest.first(std::min(abreast, rest.size()))));
    }
    return lines;
}

Lines draw_previews(const View& view, int width) {
    Lines left = draw_section(view, rules::upper_fields);
    const Lines right = draw_section(view, rules::lower_fields);
    const int indent = left.empty() ? 0 : width_of(left.front()) + cell_width;
    if (left.empty() || 2 * indent - cell_width > width) {
        append(left, right);
        return left;
    }
    left.resize(std::max(left.size(), right.size()));
    for (std::size_t row = 0; row < right.size(); ++row) {
        left[row].push_back({std::string(indent - width_of(left[row]), ' ')});
        append(left[row], right[row]);
    }
    return left;
}

}  // namespace pasch::cli
