#include "rooms/delivery/updates.hpp"

#include <fmt/format.h>

#include "protocol/wire/json_writer.hpp"
#include "protocol/wire/messages.hpp"

namespace pasch::rooms {
namespace {

using protocol::ByPlayer;
using protocol::TurnView;

protocol::PlayerView as_sent(const protocol::PlayerView& player, const View&) {
    return player;
}

protocol::SheetView as_sent(const ShownSheet& sheet, const View& view) {
    protocol::SheetView sent = protocol::sheet_view(sheet.columns, sheet.written, sheet.total, view.room.rules.scoring);
    if (sheet.has_own_dice) add_next_fields(sent, view.room.rules, sheet.columns);
    return sent;
}

TurnView as_sent(const ShownTurn& shown, const View& view) {
    const rules::Turn& turn = shown.turn;
    const auto& [player, sheet] = view.sheets[turn.seat];
    TurnView sent{.step = turn.step,
                  .player = player,
                  .awaits = turn.awaits,
                  .held = shown.held,
                  .throws = turn.throws,
                  .throws_left = turn.throws_left(),
                  .recipients = shown.recipients,
                  .takeback = shown.takeback,
                  .deadline = shown.deadline,
                  .nudged = shown.nudged_by.has_value(),
                  .nudged_by = shown.nudged_by.value_or(PlayerId::nobody),
                  .late = turn.is_late};
    if (turn.throws > 0) sent.dice.assign(turn.dice.begin(), turn.dice.end());
    if (shown.entry) sent.entry = protocol::entry_at(shown.entry->field, shown.entry->column, shown.entry->entry);
    add_offers(sent, view.room.rules, sheet.columns, turn);
    if (sheet.has_own_dice && turn.throws == 0 && turn.awaits == rules::Awaits::move)
        add_values(sent, view.room.rules, sheet.columns, view.room.values.value());
    return sent;
}

template <typename Sent>
void list_all(ByPlayer<Sent>& sent, const auto& entries, const View& view) {
    for (const auto& [player, value] : entries)
        sent.emplace_back(player, as_sent(value, view));
}

/// Null if there is none. The entry is most likely at `index`.
template <typename Value>
const Value* entry_near(std::size_t index, const ByPlayer<Value>& entries, PlayerId player) {
    if (index < entries.size() && entries[index].first == player) return &entries[index].second;
    return protocol::find_entry(entries, player);
}

/// Lists the entries that are new or changed, and each that has gone as empty.
template <typename Sent, typename Value>
void list_changes(ByPlayer<Sent>& sent, const ByPlayer<Value>& before, const ByPlayer<Value>& after, const View& view) {
    for (std::size_t index = 0; index < after.size(); ++index) {
        const auto& [player, value] = after[index];
        const Value* const earlier = entry_near(index, before, player);
        if (earlier == nullptr || *earlier != value) sent.emplace_back(player, as_sent(value, view));
    }
    for (std::size_t index = 0; index < before.size(); ++index) {
        if (entry_near(index, after, before[index].first) == nullptr) sent.emplace_back(before[index].first, Sent{});
    }
}

// The wire shows open turns in two ways. In turn, the one that there is is everyone's `turn`. Together, they are
// `turns`, and a player's `turn` is their own while it has a move to make. While a latecomer catches up in turn, all
// are listed too, and the latecomer's `turn` is their own.

bool is_together(const View& view) {
    return view.room.rules.turn_order == rules::TurnOrder::together;
}

const ShownTurn* common_turn(const View& view) {
    return is_together(view) || view.turns.empty() ? nullptr : &view.turns.front().second;
}

const ByPlayer<ShownTurn>& listed_turns(const View& view) {
    static const ByPlayer<ShownTurn> none;
    return is_together(view) || view.turns.size() > 1 ? view.turns : none;
}

/// Null for none.
const ShownTurn* turn_shown_to(PlayerId viewer, const View& view) {
    const ShownTurn* const own = protocol::find_entry(listed_turns(view), viewer);
    if (own == nullptr) return common_turn(view);
    return own->turn.has_move() ? own : nullptr;
}

}  // namespace

std::string encode_state(std::int64_t rev, const View& view, PlayerId viewer) {
    protocol::State state{rev, view.room, view.players};
    list_all(state.sheets, view.sheets, view);
    list_all(state.turns, listed_turns(view), view);
    if (const ShownTurn* const turn = turn_shown_to(viewer, view)) state.turn = as_sent(*turn, view);
    return encode(state);
}

UpdateText encode_update(std::int64_t rev, const protocol::Event& event, const View& before, const View& after) {
    protocol::Update update{.event = event, .changes = {rev}};
    protocol::Changes& changes = update.changes;
    if (after.room != before.room) changes.room = after.room;
    list_changes(changes.players, before.players, after.players, after);
    list_changes(changes.sheets, before.sheets, after.sheets, after);
    list_changes(update.together.turns, listed_turns(before), listed_turns(after), after);

    const ShownTurn* const earlier = common_turn(before);
    const ShownTurn* const turn = common_turn(after);
    if (turn == nullptr && earlier != nullptr) changes.turn.emplace();
    if (turn != nullptr && (earlier == nullptr || *earlier != *turn)) changes.turn.emplace(as_sent(*turn, after));

    UpdateText encoded{encode(update)};
    const auto show_own_turn = [&](PlayerId player) {
        const ShownTurn* const own = turn_shown_to(player, after);
        encoded.own_turns[player] = own == nullptr ? "null" : encode(as_sent(*own, after));
    };
    for (const auto& [player, own] : update.together.turns)
        show_own_turn(player);
    for (const auto& [player, own] : after.turns) {
        if (own.turn.is_late && changes.turn) show_own_turn(player);
    }
    return encoded;
}

std::string with_own_turn(std::string_view update, std::string_view own_turn) {
    // It is an update's last member, and within a string its quotes would be escaped.
    update = update.substr(0, std::min(update.rfind(R"(,"turn":)"), update.size() - 1));
    return fmt::format(R"({},"turn":{}}})", update, own_turn);
}

}  // namespace pasch::rooms
