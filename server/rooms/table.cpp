#include "rooms/table.hpp"

#include <algorithm>

namespace pasch::rooms {
namespace {

std::vector<PlayerId> ids_of(const std::vector<Member>& members, bool waiting) {
    std::vector<PlayerId> ids;
    for (const Member& member : members) {
        if (member.waiting == waiting) ids.push_back(member.id);
    }
    return ids;
}

bool is_consistent(const Table& table) {
    std::set<PlayerId> ids;
    for (const Member& member : table.members) {
        if (static_cast<int>(member.id) > table.players_so_far || !ids.insert(member.id).second) return false;
    }
    if (table.host != PlayerId::nobody && !ids.contains(table.host)) return false;
    if (!std::ranges::is_sorted(table.members, {}, &Member::waiting)) return false;
    if (table.in_lobby) return !table.match && table.waiting().empty();
    return table.match &&
           std::ranges::equal(table.seated(), table.match->setup().players, {}, {}, &protocol::Participant::id);
}

}  // namespace

std::optional<Table> Table::restore(const RoomCode& code, StoredRoom stored, Time now) {
    Table table{std::move(stored.checkpoint), code};
    if (stored.game) table.match = Match::replay(*stored.game, now);
    if (!is_consistent(table)) return std::nullopt;

    if (table.match && table.stopped_clock && table.stopped_clock->step == table.match->step()) {
        table.match->clock().set_left(table.stopped_clock->left, now);
    }
    for (auto& [number, line] : stored.chat) {
        table.chat_lines_so_far = number;
        table.chat.push_back(std::move(line));
    }
    return table;
}

Phase Table::phase() const {
    if (!match) return Phase::lobby;
    return match->game().is_over() ? Phase::finished : Phase::playing;
}

const Member* Table::find(PlayerId player) const {
    const auto found = std::ranges::find(members, player, &Member::id);
    return found == members.end() ? nullptr : &*found;
}

Member* Table::find(PlayerId player) {
    const auto found = std::ranges::find(members, player, &Member::id);
    return found == members.end() ? nullptr : &*found;
}

std::vector<PlayerId> Table::seated() const {
    return ids_of(members, /*waiting=*/false);
}

std::vector<PlayerId> Table::waiting() const {
    return ids_of(members, /*waiting=*/true);
}

bool Table::is_attended() const {
    return std::ranges::any_of(members, [&](const Member& member) {
        return !member.waiting && !member.left && connected.contains(member.id);
    });
}

}  // namespace pasch::rooms
