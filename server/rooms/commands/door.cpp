#include "rooms/commands/door.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "protocol/wire/text.hpp"
#include "rooms/commands/roles.hpp"
#include "rooms/commands/seating.hpp"
#include "rooms/commands/tokens.hpp"

namespace pasch::rooms {
namespace {

/// No knock makes way for a newer one, or a stranger could get hold of the number that a member was told.
constexpr std::size_t most_knocks = 20;

/// Past this, the oldest makes way.
constexpr std::size_t most_barred = 50;

int draw_number(const Club& club, Entropy& entropy) {
    constexpr rules::Range range = protocol::knock_numbers;
    while (true) {
        const auto [high, low] = entropy.draw<2>();
        const int number = range.min + (high * 256 + low) % (range.max - range.min + 1);
        if (std::ranges::count(club.knocks, number, &Knock::number) == 0) return number;
    }
}

/// Null unless a person has that seat.
Occupant* person_at(Snapshot& room, PlayerId player) {
    Occupant* const occupant = room.find(player);
    return occupant != nullptr && occupant->token_hash ? occupant : nullptr;
}

/// Makes sure of a free seat. In a full room, the latest visitor who is not in the game loses theirs.
Objection make_room(RoomState& state, const CommandContext& context, Change& change) {
    Objection is_full = unless_seat_is_free(state, context.services.limits);
    if (!is_full) return std::nullopt;
    const auto can_go = [&](const Occupant& occupant) {
        const bool is_in_game = !state.in_lobby && !occupant.waiting;
        return occupant.token_hash && occupant.role == Role::visitor && !is_in_game && occupant.id != state.host;
    };
    const auto latest = std::ranges::find_if(state.occupants.rbegin(), state.occupants.rend(), can_go);
    if (latest == state.occupants.rend()) return is_full;

    change.unseated = latest->id;
    change.players.push_back(latest->id);
    state.connected.erase(latest->id);
    state.occupants.erase(std::next(latest).base());
    return std::nullopt;
}

Outcome let_in(RoomState& state, const CommandContext& context, const Knock& knock) {
    Change change{.event = {}, .room = true};
    Occupant* seat = person_at(state, knock.player);
    if (seat == nullptr) {
        if (state.called(knock.name) != PlayerId::nobody) {
            return refusal(ErrorCode::name_taken, "Someone else has taken that name meanwhile.");
        }
        if (auto objection = unless_store_has_room(state, context)) return *objection;
        if (auto objection = make_room(state, context, change)) return *objection;
        seat = state.find(add_occupant(state, {{.name = knock.name}, knock.token_hash}));
    } else if (state.connected.contains(seat->id)) {
        return refusal(ErrorCode::bad_player, "That player is here already, on another device.");
    } else if (state.is(Role::owner, context.sender)) {
        seat->replace_token(knock.token_hash);
    } else {
        give_seat_away(state, *seat, knock.token_hash);
    }
    seat->role = std::max(seat->role, Role::member);
    change.event = protocol::Admitted{knock.number, seat->id};
    change.players.push_back(seat->id);
    return change;
}

}  // namespace

Objection unless_welcome(const Club& club, std::string_view name) {
    if (std::ranges::count(club.barred, protocol::name_key(name), protocol::name_key) == 0) return std::nullopt;
    return refusal(ErrorCode::barred, "An owner has barred that name from this room.");
}

Objection unless_door_is_open(const RoomState& state, std::string_view name) {
    if (auto objection = unless_welcome(state.club, name)) return objection;
    if (!state.club.is_closed) return std::nullopt;
    return refusal(ErrorCode::door_closed, "The door is closed. Send `knock`, and a member can let you in.");
}

void bar(Club& club, const std::string& name) {
    if (club.barred.size() == most_barred) club.barred.erase(club.barred.begin());
    club.barred.push_back(name);
    club.is_closed = true;
    std::erase_if(club.knocks, [&](const Knock& knock) { return unless_welcome(club, knock.name).has_value(); });
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::Knock& command) {
    const auto name = protocol::clean_name(command.name);
    if (!name) return refusal(ErrorCode::bad_name, fmt::format("The name {}.", name.error()));
    if (auto objection = unless_welcome(state.club, *name)) return *objection;
    if (role_of(state, command.new_token)) return refusal(ErrorCode::bad_token, "That token opens a seat already.");
    const PlayerId player = state.called(*name);
    if (player != PlayerId::nobody && state.find(player)->bot) {
        return refusal(ErrorCode::name_taken, "A bot at this table has that name.");
    }

    std::vector<Knock>& knocks = state.club.knocks;
    const protocol::Bytes32 hash = hash_of(command.new_token);
    auto knock = std::ranges::find_if(knocks, [&](const Knock& each) { return same_hash(each.token_hash, hash); });
    if (knock == knocks.end()) {
        if (knocks.size() >= most_knocks) {
            return refusal(ErrorCode::room_full, fmt::format("{} knocks are waiting for an answer.", most_knocks));
        }
        knock = knocks.insert(knocks.end(), {draw_number(state.club, context.services.entropy), *name, hash, player});
    }
    return Change{.event = protocol::Knocked{knock->number, knock->name}, .room = true};
}

Outcome act(RoomState& state, const CommandContext& context, const protocol::Admit& command) {
    if (auto objection = unless_member(state, context)) return *objection;
    const auto knock = std::ranges::find(state.club.knocks, command.knock, &Knock::number);
    if (knock == state.club.knocks.end()) return refusal(ErrorCode::bad_player, "Nobody knocks with that number.");

    Outcome outcome = Change{.event = protocol::Admitted{command.knock}, .room = true};
    if (command.ok) outcome = let_in(state, context, *knock);
    if (outcome) state.club.knocks.erase(knock);
    return outcome;
}

Outcome redeem(RoomState& state, const CommandContext& context, OwnerKey key) {
    Change change{.event = {}, .room = true};
    Occupant* seat = person_at(state, key.player);
    if (seat == nullptr) seat = person_at(state, state.called(key.name));
    if (seat == nullptr) {
        // A room that is full of bots and members takes its owner all the same.
        const Objection is_full = make_room(state, context, change);
        if (is_full && state.occupants.size() >= protocol::most_seats) return *is_full;
        seat = state.find(add_occupant(state, {{.name = std::move(key.name)}}));
    } else {
        change.unseated = seat->id;
        state.connected.erase(seat->id);
    }
    seat->replace_token(key.token_hash);
    seat->role = Role::owner;
    std::erase_if(state.club.owner_keys, [&](const OwnerKey& each) { return each.token_hash == key.token_hash; });
    change.event = protocol::OwnerChanged{seat->id, true};
    change.players.push_back(seat->id);
    return change;
}

PlayerId appoint_owner(Snapshot& room, std::string_view name_or_knock) {
    const auto has_number = [&](const Knock& knock) { return std::to_string(knock.number) == name_or_knock; };
    const auto knock = std::ranges::find_if(room.club.knocks, has_number);
    const bool is_knock = knock != room.club.knocks.end();
    Occupant* seat = person_at(room, room.called(is_knock ? knock->name : name_or_knock));
    if (is_knock) {
        if (seat == nullptr) seat = room.find(add_occupant(room, {{.name = knock->name}}));
        seat->replace_token(knock->token_hash);
        room.club.knocks.erase(knock);
    }
    if (seat == nullptr) return PlayerId::nobody;
    set_role(room, seat->id, Role::owner);
    room.host = seat->id;
    return seat->id;
}

}  // namespace pasch::rooms
