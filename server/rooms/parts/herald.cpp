#include "rooms/parts/herald.hpp"

#include <algorithm>

#include "protocol/rules/overloaded.hpp"

namespace pasch::rooms {
namespace {

/// The page says so twice as often.
constexpr Duration length_of_look = std::chrono::seconds(20);

constexpr Duration moment = std::chrono::seconds(1);
constexpr std::size_t most_names = 3;

std::vector<std::string> opponents_of(const RoomState& state, PlayerId player) {
    std::vector<std::string> names;
    for (const Occupant& other : state.occupants) {
        if (other.id != player && !other.waiting && !other.left) names.push_back(other.name);
        if (names.size() == most_names) break;
    }
    return names;
}

}  // namespace

Herald::Herald(RoomCore& room)
    : Part(room),
      turns_opened_(room.state.match ? room.state.match->turns_opened() : 0),
      knocks_(room.state.club.knocks.size()),
      is_paused_(room.state.paused_by.has_value()) {}

void Herald::announce(const Change& change) {
    const RoomState& state = room().state;
    const Overloaded by_event{
        [&](const protocol::Moved&) { announce_move(*state.match); },
        [&](const protocol::Started&) {
            turns_opened_ = 0;
            tell_players(NoticeKind::started);
            tell_movers(NoticeKind::turn);
        },
        [&](const protocol::Paused& event) {
            if (event.player == PlayerId::nobody) tell_players(NoticeKind::paused);
        },
        [&](const protocol::ClockSwitched&) {
            const TurnClock& clock = state.match->clock();
            if (state.is_slow() && clock.deadline() && clock.left(room().now()) > clock.allowance() - moment)
                announce_new_time();
        },
        [&](const protocol::Nudged& event) {
            for (const PlayerId player : event.to)
                tell(*state.find(player), NoticeKind::nudge, {state.find(event.player)->name});
        },
        [&](const protocol::Knocked& event) {
            const bool is_new = state.club.knocks.size() > knocks_;
            for (const Occupant& occupant : state.occupants) {
                if (is_new && occupant.role >= Role::member) tell(occupant, NoticeKind::knock, {event.name});
            }
        },
        [](const auto&) {},
    };
    std::visit(by_event, change.event);
    knocks_ = state.club.knocks.size();
    if (std::exchange(is_paused_, state.paused_by.has_value()) && !is_paused_) announce_new_time();
}

/// Only once until someone moves, or pausing and resuming would be a way to ring a phone without end.
void Herald::announce_new_time() {
    if (room().state.phase() != Phase::playing) return;
    const Step step = room().state.match->game().latest_step();
    if (std::exchange(new_time_told_at_, step) != step) tell_movers(NoticeKind::turn);
}

void Herald::announce_move(const Match& match) {
    const bool opens_turn = std::exchange(turns_opened_, match.turns_opened()) != match.turns_opened();
    // That the game has paused itself is the bigger news, and a call to a turn would replace it.
    if (opens_turn && room().state.paused_by != PlayerId::nobody) tell_movers(NoticeKind::turn);
    if (!match.game().is_over()) return;

    std::vector<std::string> winners;
    for (const rules::Seat seat : match.game().winners()) {
        if (!match.setup().is_solo()) winners.push_back(match.setup().players[seat].name);
    }
    tell_players(NoticeKind::ended, winners);
}

void Herald::tell_movers(NoticeKind kind) {
    const RoomState& state = room().state;
    for (const rules::Seat seat : state.movers())
        tell(state.occupants[seat], kind);
}

void Herald::tell_players(NoticeKind kind, const std::vector<std::string>& names) {
    for (const Occupant& occupant : room().state.occupants) {
        if (!occupant.waiting) tell(occupant, kind, names);
    }
}

void Herald::tell(const Occupant& occupant, NoticeKind kind, const std::vector<std::string>& names) {
    if (occupant.subscriptions.empty()) return;
    const RoomState& state = room().state;
    const bool names_opponents = names.empty() && kind != NoticeKind::ended;
    Notice notice{.room = state.code,
                  .kind = kind,
                  .room_name = state.club.name,
                  .names = names_opponents ? opponents_of(state, occupant.id) : names,
                  .is_own_turn = state.has_move(occupant.id)};
    waiting_.insert_or_assign(occupant.id,
                              Waiting{std::move(notice), room().now(), room().outbox.save_of_latest_write()});
}

void Herald::hear(Audience::Listener& sender, const protocol::Command& command) {
    const auto* const ping = std::get_if<protocol::Ping>(&command);
    if (const auto held = waiting_.find(sender.player); held != waiting_.end()) {
        const bool has_seen_it = is_stored(held->second) && sender.looks_until > room().now();
        if (has_seen_it && (ping == nullptr || !held->second.notice.is_own_turn)) waiting_.erase(held);
    }
    if (ping != nullptr && ping->looking) sender.looks_until = *ping->looking ? room().now() + length_of_look : Time{};
}

std::optional<Time> Herald::due() const {
    std::optional<Time> first;
    for (const auto& [player, waiting] : waiting_) {
        const Time due = std::max(waiting.since, room().audience.looks_until(player));
        if (is_stored(waiting) && (!first || due < *first)) first = due;
    }
    return first;
}

void Herald::act() {
    const RoomState& state = room().state;
    std::erase_if(waiting_, [&](const auto& entry) {
        const auto& [player, waiting] = entry;
        if (!is_stored(waiting) || room().audience.looks_until(player) > room().now()) return false;
        const Occupant* const occupant = state.find(player);
        const bool is_overtaken = waiting.notice.is_own_turn && !state.has_move(player);
        if (occupant == nullptr || is_overtaken) return true;

        Notice notice = waiting.notice;
        if (notice.is_own_turn && state.match->clock().deadline())
            notice.time_left = state.match->clock().left(room().now());
        for (const protocol::Subscription& subscription : occupant->subscriptions)
            room().services.courier.send(notice, subscription);
        return true;
    });
}

}  // namespace pasch::rooms
