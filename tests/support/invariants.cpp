#include "support/invariants.hpp"

#include <algorithm>

#include "protocol/rules/decide.hpp"

namespace pasch::rules {
namespace {

using Finding = std::optional<std::string_view>;

int entries_of(const Player& player) {
    int entries = 0;
    for (const Column& column : player.sheet)
        entries += column.filled().size();
    return entries;
}

Finding check_player(const HouseRules& rules, const Player& player) {
    if (player.bonus_throws < 0) return "nobody owes bonus throws";
    if (std::ssize(player.sheet) != rules.columns) return "a sheet has the game's columns";
    bool follows_open_column = false;
    for (const Column& column : player.sheet) {
        if (!(column.filled() - rules.scoring.fields).empty()) return "only fields in play are filled";
        const auto has_points = [&](Field field) { return column.points(field) != 0; };
        if (std::ranges::any_of(FieldSet::all() - column.filled(), has_points)) return "an open field has no points";
        if (rules.column_order == ColumnOrder::one_by_one && follows_open_column && !column.filled().empty()) {
            return "a column is begun only after the one before it is full";
        }
        follows_open_column = follows_open_column || !column.open(rules.scoring).empty();
    }
    for (int column = 0; column < rules.columns; ++column) {
        const auto [open, five_scored, order] = vacancies_in(rules, player.sheet, column);
        if (!follows_order(order, rules.scoring.fields, open)) return "a column is filled in its order";
        if (player.sheet[column].extra() > 0 && !five_scored) return "only a scored five alike leads to extras";
    }
    return std::nullopt;
}

Finding check_rounds(const Game& game) {
    const int rounds = game.rules().columns * game.rules().scoring.fields.size();
    int fewest = rounds;
    int most = 0;
    for (Seat seat = 0; seat < game.seats(); ++seat) {
        if (game.player(seat).left) continue;
        fewest = std::min(fewest, entries_of(game.player(seat)));
        most = std::max(most, entries_of(game.player(seat)));
    }
    if (most > fewest + 1 && !game.has_own_dice() && !game.has_latecomer())
        return "nobody is more than one entry ahead";
    if (game.is_over() && !game.ended_early() && fewest < rounds) return "a game that ran its course has full sheets";
    return std::nullopt;
}

Finding check_turn(const Game& game, const Turn& turn) {
    const auto is_face = [](int face) { return Range{1, face_count}.contains(face); };
    if (game.player(turn.seat).left) return "whoever has a turn has not left";
    if (std::ranges::count(game.all_turns(), turn.step, &Turn::step) != 1) return "each turn has a step of its own";
    if (turn.throws > 0 && !std::ranges::all_of(turn.dice, is_face)) return "thrown dice show faces";
    if (turn.throws <= 1 && !turn.held.empty()) return "nothing is held for the first throw";
    if (turn.takebacks > max_takebacks_per_turn) return "a turn has few takebacks";
    if (turn.awaits == Awaits::move) {
        if (writable_columns(game.rules(), game.player(turn.seat).sheet).empty()) return "a mover has an open field";
    } else if (game.fresh_entry_of(turn.seat) == nullptr) {
        return "a turn is past its move only after an entry";
    }
    if (turn.awaits == Awaits::gift && game.recipients_for(turn.seat).size() < 2) return "a gift awaits a real choice";
    return std::nullopt;
}

Finding check_turns(const Game& game) {
    if (game.is_over()) return game.fresh_entries().empty() ? std::nullopt : Finding("a game's last entry is final");
    if (game.is_together()) {
        const std::size_t playing = game.opponents_of(game.turns().front().seat).size() + 1;
        if (game.turns().size() != playing && !game.has_latecomer()) return "together, everyone has a turn";
    } else if (game.turns().size() != 1 || game.first_to_move() == nullptr) {
        return "in turn, one player has a move";
    }
    for (Seat seat = 0; seat < game.seats(); ++seat) {
        const Player& player = game.player(seat);
        if (player.is_catching_up && !player.left && game.turn_of(seat) == nullptr) return "a latecomer need not wait";
    }
    for (const Turn& turn : game.all_turns()) {
        if (const Finding finding = check_turn(game, turn)) return finding;
    }
    return std::nullopt;
}

}  // namespace

Finding broken_invariant(const Game& game) {
    for (Seat seat = 0; seat < game.seats(); ++seat) {
        if (const Finding finding = check_player(game.rules(), game.player(seat))) return finding;
    }
    if (const Finding finding = check_rounds(game)) return finding;
    return check_turns(game);
}

}  // namespace pasch::rules
