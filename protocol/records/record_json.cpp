#include "protocol/records/record_json.hpp"

#include "protocol/wire/json_writer.hpp"

namespace pasch::protocol {
namespace {

/// With the sums, a replay needs no scoring rule. `game` is as it is after the move.
Event with_sums(const LoggedMove& move, const GameSetup& setup, const rules::Game& game) {
    const auto sums_after = [&](int column) {
        const rules::Seat seat = move.event.seat;
        return SumsAfter{sums_of(game.player(seat).sheet[column], game.rules().scoring), game.total(seat)};
    };
    Event event = event_of(move, setup);
    if (auto* const scored = std::get_if<Scored>(&event)) scored->sums = sums_after(scored->entry.column);
    if (auto* const corrected = std::get_if<Corrected>(&event)) corrected->sums = sums_after(corrected->entry.column);
    if (auto* const taken_back = std::get_if<TakenBack>(&event)) taken_back->sums = sums_after(taken_back->column);
    return event;
}

RecordResult result_of(const Record& record, const rules::Game& game) {
    RecordResult result{game.ended_early(), record.setup.ids_of(game.winners())};
    const std::vector<bool> stand_ins = record.stand_ins();
    for (rules::Seat seat = 0; seat < game.seats(); ++seat) {
        const PlayerId player = record.setup.players[seat].id;
        result.sheets.emplace_back(player, sheet_view(game.player(seat).sheet, game.player(seat).written,
                                                      game.total(seat), game.rules().scoring));
        if (stand_ins[seat]) result.stand_ins.push_back(player);
    }
    result.hints = record.hints;
    return result;
}

}  // namespace

void write_record(const Record& record, const std::function<void(std::string_view)>& take_piece) {
    RecordHead head{view_of(record.setup)};
    head.room = record.room;
    head.commitment = commitment_to(record.setup.seed);
    head.ended_at = record.ended_at;

    rules::Game game = record.setup.new_game();
    JsonWriter json;
    json.object([&] {
        json.members(head);
        json.key("moves").array(record.moves, [&](const LoggedMove& move) {
            game.apply(move.event);
            json.value(with_sums(move, record.setup, game));
            json.drain(take_piece);
        });
        json.members(result_of(record, game));
    });
    json.drain(take_piece);
}

std::string encode_record(const Record& record) {
    std::string text;
    write_record(record, [&](std::string_view piece) { text += piece; });
    return text;
}

}  // namespace pasch::protocol
