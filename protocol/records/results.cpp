#include "protocol/records/results.hpp"

#include <algorithm>

#include "protocol/rules/gifts.hpp"

namespace pasch::protocol {
namespace {

void note_sheet(Placing& placing, const rules::Game& game, rules::Seat seat) {
    placing.total = game.total(seat);
    placing.left = game.player(seat).left;
    for (const rules::Column& column : game.player(seat).sheet) {
        const int points = column.total(game.rules().scoring);
        placing.sheet += {1, points};
        placing.best_column = std::max(placing.best_column, points);
    }
}

}  // namespace

std::optional<double> ColumnSum::mean() const {
    if (columns == 0) return std::nullopt;
    return static_cast<double>(points) / static_cast<double>(columns);
}

ColumnSum& ColumnSum::operator+=(const ColumnSum& more) {
    columns += more.columns;
    points += more.points;
    return *this;
}

Tally& Tally::operator+=(const Tally& more) {
    doubles += more.doubles;
    throws_given += more.throws_given;
    throws_received += more.throws_received;
    return *this;
}

bool Placing::is_aided() const {
    return had_stand_in || hints > 0 || player.handicap.points > 0 || player.handicap.bonus_throws > 0;
}

void Scorekeeper::note(const GameSetup& setup, const rules::Game& game, const LoggedMove& move) {
    const rules::Event& event = move.event;
    seats_.resize(setup.players.size());
    Conduct& mover = seats_[event.seat];
    mover.had_stand_in |= setup.is_by_stand_in(move);
    if (std::holds_alternative<rules::Left>(event.what) && !game.opponents_of(event.seat).empty())
        mover.attendance = move.by == Actor::player ? Attendance::resigned : Attendance::excused;

    const bool is_takeback = std::holds_alternative<rules::TakenBack>(event.what);
    const auto* const scored = std::get_if<rules::Scored>(&event.what);
    if (scored != nullptr && scored->entry.is_double) ++mover.tally.doubles;
    if (is_takeback && game.fresh_entry_of(event.seat)->entry.is_double) --mover.tally.doubles;

    if (const auto* const corrected = std::get_if<rules::Corrected>(&event.what)) {
        if (corrected->entry.is_double) ++mover.tally.doubles;
        if (game.player(event.seat).written_in(corrected->earlier_field, corrected->column)->entry.is_double)
            --mover.tally.doubles;
    }

    const int sign = undoes_gifts(event) ? -1 : 1;
    for (const auto& [giver, gift] : gifts_moved_by(game, event)) {
        seats_[giver].tally.throws_given += sign * std::ssize(gift);
        for (const rules::Seat recipient : gift)
            seats_[recipient].tally.throws_received += sign;
    }
}

PastGame Scorekeeper::result(const GameSetup& setup, const rules::Game& game, const HintCounts& hints) const {
    std::vector<Placing> placings;
    const bool has_entry = game.has_entry();
    for (rules::Seat seat = 0; seat < game.seats(); ++seat) {
        const auto& [attendance, had_stand_in, tally] = seats_[seat];
        Placing placing{
            .player = setup.players[seat], .attendance = attendance, .had_stand_in = had_stand_in, .tally = tally};
        if (hints.contains(placing.player.id)) placing.hints = hints.at(placing.player.id);
        if (!has_entry && attendance == Attendance::resigned) placing.attendance = Attendance::excused;
        note_sheet(placing, game, seat);
        placings.push_back(std::move(placing));
    }
    for (const rules::Seat seat : game.winners())
        placings[seat].won = !setup.is_solo();
    return {setup.number, {}, game.ended_early(), setup.rules.friendly, std::move(placings)};
}

std::optional<PastGame> past_game_of(const Record& record) {
    rules::Game game = record.setup.new_game();
    Scorekeeper scorekeeper(record.setup);
    for (const LoggedMove& move : record.moves) {
        if (!follows(move, game)) return std::nullopt;
        scorekeeper.note(record.setup, game, move);
        game.apply(move.event);
    }
    if (!game.is_over()) return std::nullopt;
    PastGame past = scorekeeper.result(record.setup, game, record.hints);
    past.ended_at = record.ended_at;
    return past;
}

}  // namespace pasch::protocol
