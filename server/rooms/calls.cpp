#include "rooms/calls.hpp"

#include <algorithm>

namespace pasch::rooms {
namespace {

bool is_same_game(const Situation& one, const Situation& other) {
    return one.game == other.game && one.restored_at == other.restored_at;
}

bool is_same_turn(const Situation& one, const Situation& other) {
    return is_same_game(one, other) && one.turn == other.turn;
}

}  // namespace

Situation situation_of(const RoomState& state, PlayerId player) {
    if (!state.match || !state.match->plays(player) || state.ending.deletion != Deletion::none) return {};
    const Match& match = *state.match;
    Situation now{.game = match.setup().number, .is_over = !match.is_running()};
    if (now.is_over) return now;

    if (state.lobby.restored) now.restored_at = state.lobby.restored->at;
    now.is_paused = match.pause().has_value();
    now.interruptions = match.interruptions();
    const rules::Seat seat = *match.seat_of(player);
    if (match.has_move(player) && !match.playing_bot(seat)) {
        // All of a latecomer's missed turns make one call.
        const bool is_late = match.game().has_late_turn(seat);
        now.turn = is_late ? 0 : match.turns_opened();
        now.is_nudged = match.is_nudged(seat);
        now.is_reminded = !is_late && match.clock().reading().has_reminded;
    }
    return now;
}

/// A subscription that an earlier release has stored was told nothing, and hears of no start or end that is past.
std::optional<NoticeKind> call_for(const Heard& heard, const Situation& now) {
    const Situation told = heard.told.value_or(Situation{});
    const bool is_new_game = heard.told && told.game < now.game;
    if (now.is_over) {
        const bool is_news = is_new_game || (told.game == now.game && !told.is_over);
        return is_news ? std::optional(NoticeKind::ended) : std::nullopt;
    }
    const bool was_interrupted = !is_same_game(told, now) || told.interruptions != now.interruptions;
    if (now.is_paused && was_interrupted) return NoticeKind::paused;
    if (!now.turn) return is_new_game ? std::optional(NoticeKind::started) : std::nullopt;

    const bool is_new_turn = !is_same_turn(told, now);
    if (now.is_nudged && (is_new_turn || !told.is_nudged)) return NoticeKind::nudge;
    if (now.is_reminded && (is_new_turn || was_interrupted || !told.is_reminded)) return NoticeKind::reminder;
    return is_new_turn || was_interrupted ? std::optional(NoticeKind::turn) : std::nullopt;
}

bool shows_outdated_call(const Heard& heard, const Situation& now) {
    if (!heard.shown) return false;
    return (heard.shown->is_paused && !now.is_paused) || (heard.shown->turn && !is_same_turn(*heard.shown, now));
}

int calls_in_turn(const RoomState& state, const Heard& heard) {
    if (state.phase() != Phase::playing || !heard.told || heard.told->game != state.match->setup().number) return 0;
    return heard.counted_turn == state.match->turns_opened() ? heard.calls_in_turn : 0;
}

bool owes_calls(const RoomState& state) {
    return std::ranges::any_of(state.club.people, [&](const Person& person) {
        if (!person.gets_notices()) return false;
        const Situation now = situation_of(state, person.id);
        const auto is_owed = [&](const Subscriber& subscriber) { return call_for(subscriber.heard, now).has_value(); };
        return std::ranges::any_of(
            person.devices, [&](const Device& device) { return std::ranges::any_of(device.subscriptions, is_owed); });
    });
}

void note_receipt(RoomState& state, const Receipt& receipt) {
    Device* const device = state.club.find(receipt.key);
    const Subscriber* const found = device == nullptr ? nullptr : device->subscriptions.find(receipt.address);
    if (found == nullptr) return;
    Subscriber changed = *found;
    Heard& heard = changed.heard;
    switch (receipt.kind) {
        case Receipt::Kind::told:
            heard.calls_in_turn = calls_in_turn(state, heard) + 1;
            heard.counted_turn = state.match ? state.match->turns_opened() : 0;
            heard.told = receipt.situation;
            break;
        case Receipt::Kind::shown: heard.shown = receipt.situation; break;
        case Receipt::Kind::withdrawn:
            heard.shown.reset();
            // The turn may come back, from a stand-in.
            if (heard.told && !situation_of(state, receipt.key.holder).turn) heard.told->turn.reset();
            break;
    }
    device->subscriptions.replace(changed);
}

}  // namespace pasch::rooms
