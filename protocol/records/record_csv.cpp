#include "protocol/records/record_csv.hpp"

#include <algorithm>
#include <functional>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "protocol/records/csv.hpp"
#include "protocol/words/words.hpp"

namespace pasch::protocol {
namespace {

using Labels = decltype(Words::csv);

/// A row has a label, and a cell for each column of each player.
class SheetWriter {
public:
    SheetWriter(const rules::Game& game, Language language) : game_(game), language_(language) {}

    void row(std::string_view label, const std::function<std::string(rules::Seat, int column)>& cell) {
        text_ += label;
        for (rules::Seat seat = 0; seat < game_.seats(); ++seat) {
            for (int column = 0; column < game_.rules().columns; ++column)
                text_.append(words_in(language_).csv.separator).append(cell(seat, column));
        }
        text_ += "\r\n";
    }

    void sums(std::string_view label, const std::function<int(const rules::Column&)>& sum) {
        row(label, [&](rules::Seat seat, int column) { return std::to_string(sum(game_.player(seat).sheet[column])); });
    }

    void fields(rules::FieldSet fields) {
        for (const rules::Field field : in_sheet_order(fields)) {
            row(field_name(field, language_), [&](rules::Seat seat, int index) {
                const rules::Column& column = game_.player(seat).sheet[index];
                return column.filled().contains(field) ? std::to_string(column.points(field)) : "";
            });
        }
    }

    /// What leads from the columns' totals to each player's, and those.
    void totals(const Labels& words) {
        const auto factors = game_.rules().column_factors.trimmed_to(game_.rules().columns);
        if (!std::ranges::empty(factors)) {
            row(words.factor, [&](rules::Seat, int column) { return std::to_string(factors[column]); });
        }
        bool has_starting_points = false;
        for (rules::Seat seat = 0; seat < game_.seats(); ++seat)
            has_starting_points = has_starting_points || game_.player(seat).starting_points > 0;
        if (has_starting_points) {
            row(words.starting_points, [&](rules::Seat seat, int column) {
                return column == 0 ? std::to_string(game_.player(seat).starting_points) : "";
            });
        }
        row(words.total,
            [&](rules::Seat seat, int column) { return column == 0 ? std::to_string(game_.total(seat)) : ""; });
    }

    std::string take() { return std::move(text_); }

private:
    const rules::Game& game_;
    Language language_;
    std::string text_ = std::string(byte_order_mark);
};

/// By seat: what a reader should know about that result.
std::vector<std::string> notes_on(const Record& record, const rules::Game& game, const Labels& words) {
    const std::vector<bool> stand_ins = record.stand_ins();
    std::vector<std::string> notes;
    for (rules::Seat seat = 0; seat < game.seats(); ++seat) {
        std::vector<std::string_view> marks;
        if (game.ended_early()) marks.push_back(words.ended_early);
        if (game.rules().friendly) marks.push_back(words.friendly);
        if (!record.setup.later_seeds.empty()) marks.push_back(words.restored);
        if (!game.player(seat).written.empty()) marks.push_back(words.own_dice);
        if (stand_ins[seat]) marks.push_back(words.stand_in);
        if (record.hints.contains(record.setup.players[seat].id)) marks.push_back(words.hints);
        if (record.setup.players[seat].handicap.is_given()) marks.push_back(words.handicap);
        notes.push_back(fmt::format("{}", fmt::join(marks, " / ")));
    }
    return notes;
}

}  // namespace

std::string encode_score_sheet(const Record& record, Language language) {
    const Labels& words = words_in(language).csv;
    const rules::Game game = record.replay().value();
    const rules::ScoringRules& scoring = game.rules().scoring;
    const std::vector<rules::Seat> winners = record.setup.is_solo() ? std::vector<rules::Seat>{} : game.winners();
    const bool has_columns = game.rules().columns > 1;

    SheetWriter sheet(game, language);
    sheet.row(words.player, [&](rules::Seat seat, int) { return as_text_cell(record.setup.players[seat].name); });
    if (has_columns) sheet.row(words.column, [](rules::Seat, int column) { return std::to_string(column + 1); });
    sheet.fields(scoring.fields & rules::upper_fields);
    sheet.sums(words.upper, &rules::Column::upper);
    sheet.sums(words.upper_bonus,
               [&](const rules::Column& column) { return upper_bonus_for(scoring, column.upper()); });
    sheet.fields(scoring.fields - rules::upper_fields);
    sheet.sums(words.lower, &rules::Column::lower);
    if (scoring.extra_five_bonus > 0) sheet.sums(words.extra, &rules::Column::extra);
    if (has_columns) sheet.sums(words.column_total, [&](const rules::Column& column) { return column.total(scoring); });
    sheet.totals(words);
    sheet.row(words.result, [&](rules::Seat seat, int column) {
        if (column > 0) return std::string();
        if (game.player(seat).left) return std::string(words.left);
        return std::string(std::ranges::count(winners, seat) > 0 ? words.won : "");
    });
    const std::vector<std::string> notes = notes_on(record, game, words);
    if (!std::ranges::all_of(notes, &std::string::empty)) {
        sheet.row(words.notes, [&](rules::Seat seat, int column) { return column == 0 ? notes[seat] : ""; });
    }
    return sheet.take();
}

}  // namespace pasch::protocol
