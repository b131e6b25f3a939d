#include <algorithm>
#include <array>

#include "rooms/club/commands.hpp"
#include "rooms/lobby/commands.hpp"
#include "rooms/match/commands.hpp"

namespace pasch::rooms {
namespace {

/// With those who have played and gone.
constexpr std::size_t most_people = 10'000;

Name name_for_bot(const RoomState& state) {
    constexpr std::array names{"Robo", "Pixel", "Chip", "Turbo", "Nano"};
    for (std::size_t attempt = 0;; ++attempt) {
        std::string name = names.at(attempt % names.size());
        if (attempt >= names.size()) name += fmt::format(" {}", attempt / names.size() + 1);
        if (!unless_name_is_free(state, Name(name))) return Name(name);
    }
}

/// Whoever comes back is known by their name, so no two who have gone may share one.
Name name_to_remember(const Club& club, const Person& leaver) {
    const auto is_taken = [&](const Name& name) {
        return std::ranges::any_of(club.people, [&](const Person& other) {
            return !other.has_seat() && other.name.matches(name) && other.entry() != leaver.entry();
        });
    };
    return numbered_unless_free(leaver.name, is_taken);
}

/// Whoever let the leaver in now answers for the unconfirmed devices that the leaver let in. Their screens go.
void pass_on_sponsorship(Club& club, const Person& leaver) {
    std::erase_if(club.screens, [&](const Device& screen) { return screen.let_in_by == leaver.id; });
    const PlayerId sponsor = leaver.devices.empty() ? PlayerId::nobody : leaver.devices.front().let_in_by;
    if (sponsor == PlayerId::nobody) return;
    for (Person& person : club.people) {
        for (Device& device : person.devices) {
            if (!device.is_confirmed() && device.let_in_by == leaver.id) device.let_in_by = sponsor;
        }
    }
}

protocol::Event take_seat_away(RoomState& state, PlayerId player, protocol::Actor by, Uptime now) {
    protocol::Event event =
        protocol::Left{player, state.name_of(*state.lobby.find(player)), by == protocol::Actor::host};
    if (state.is_playing(player)) event = take_out_of_game(state, player, by, now);
    unseat(state, player);
    return event;
}

Objection unless_name_can_be_seated(const RoomState& state, const Name& name) {
    const PlayerId known = state.club.called(name);
    if (auto objection = unless_name_is_free(state, name)) return objection;
    if (known != PlayerId::nobody && state.club.has_seat(state.club.find(known)->entry())) {
        return refusal(ErrorCode::name_taken, "That name counts for someone who has a seat here. Send `knock`.");
    }
    return unless_club_has_room(state.club, known);
}

}  // namespace

protocol::Event take_out_of_game(RoomState& state, PlayerId player, protocol::Actor by, Uptime now) {
    return must_succeed(play(*state.match, {*state.match->seat_of(player), rules::Leave{}, by}, now));
}

Objection unless_seat_is_free(const RoomState& state, int seats) {
    if (std::ssize(state.lobby.places) < seats) return std::nullopt;
    return refusal(ErrorCode::room_full, fmt::format("All {} seats are taken.", seats));
}

bool has_bot_called(const Lobby& lobby, const Name& name) {
    return std::ranges::any_of(lobby.places,
                               [&](const Place& place) { return place.bot && place.bot->name.matches(name); });
}

Objection unless_name_is_free(const RoomState& state, const Name& name) {
    if (!state.club.has_seat(state.club.called(name)) && !has_bot_called(state.lobby, name)) return std::nullopt;
    return refusal(ErrorCode::name_taken, "Someone at this table has that name.");
}

Objection unless_club_has_room(const Club& club, PlayerId known) {
    if (known != PlayerId::nobody || club.people.size() < most_people) return std::nullopt;
    return refusal(ErrorCode::room_full, fmt::format("{} people have played here, and no new name fits.", most_people));
}

bool may_unseat(const RoomState& state, const Context& context, const Person& person) {
    if (acts_as_owner(state, context)) return true;
    return context.is_confirmed && person.role == Role::visitor &&
           person.arrival > state.club.find(context.sender)->arrival;
}

Objection free_a_seat(RoomState& state, const Context& context) {
    Objection is_full = unless_seat_is_free(state, context.services.limits.seats);
    if (!is_full) return std::nullopt;

    const Person* latest = nullptr;
    for (const Person& person : state.club.people) {
        if (person.role != Role::visitor || person.id == state.lobby.host || state.is_playing(person.id)) continue;
        if (may_unseat(state, context, person) && (latest == nullptr || person.arrival > latest->arrival))
            latest = &person;
    }
    if (latest == nullptr) return is_full;
    unseat(state, latest->id);
    return std::nullopt;
}

Person& seat_person(Club& club, Lobby& lobby, const Name& name) {
    Person* person = club.find(club.called(name));
    if (person == nullptr) person = &club.people.emplace_back(PlayerId{++club.ids_so_far});
    person->name = name;
    person->role = Role::visitor;
    person->arrival = ++club.arrivals_so_far;
    lobby.places.push_back({person->id});
    return *person;
}

PlayerId seat_bot(RoomState& state, protocol::BotLevel level) {
    Bot bot{name_for_bot(state), level};
    return state.lobby.places.emplace_back(PlayerId{++state.club.ids_so_far}, std::move(bot)).id;
}

void unseat(RoomState& state, PlayerId player) {
    Club& club = state.club;
    if (club.find(player) != nullptr) state.set_stand_in(player, std::nullopt);
    std::erase_if(state.lobby.places, [&](const Place& place) { return place.id == player; });
    Person* const person = club.find(player);
    if (person == nullptr) return;

    if (club.last_owner() == player) {
        if (Person* const heir = club.find(club.heir())) heir->role = Role::owner;
    }
    pass_on_sponsorship(club, *person);
    *person = {.id = player,
               .name = name_to_remember(club, *person),
               .is_on_record = person->is_on_record,
               .counts_as = person->counts_as};
    std::erase_if(club.people, [&](const Person& each) { return each.id == player && !each.is_on_record; });
    state.connected.erase(player);
    if (state.lobby.host == player) pass_host(state.lobby, next_host(state));
}

ActResult sit_down(RoomState& state, const Context& context, const protocol::Join& command, const TokenHash& hash) {
    Club& club = state.club;
    const bool is_opener = club.is_opener(hash);
    const auto name = checked_name(*command.name);
    if (!name) return std::unexpected(name.error());
    const PlayerId known = club.called(*name);

    // A closed door does not give away who has a seat.
    if (auto objection = unless_welcome(state, *name)) return *objection;
    if (club.is_closed && !is_opener) {
        return refusal(ErrorCode::door_closed, "The door is closed. Send `knock`, and a member can let you in.");
    }
    if (auto objection = unless_name_can_be_seated(state, *name)) return *objection;
    // Whoever came first cannot keep the opener out by filling the room.
    if (auto objection = unless_seat_is_free(state, is_opener ? protocol::most_seats : context.services.limits.seats))
        return *objection;
    if (state.phase() == Phase::playing && !command.next_game) {
        return refusal(ErrorCode::wrong_phase, "A game is running. You can watch, or take a seat for the next game.");
    }
    if (auto objection = unless_store_has_room(state, context)) return *objection;

    // Anyone can type the name of someone who has gone.
    Device device{.token_hash = hash, .seen_at = context.date()};
    const bool is_owner = is_opener || (!club.opener && !club.is_established && !club.has(Role::owner));
    if (known != PlayerId::nobody && !is_owner) device.knock = club.draw_knock_number(context.services.entropy);
    Person& person = seat_person(club, state.lobby, *name);
    club.register_device(person.devices, std::move(device), context.date());
    if (is_owner) person.role = Role::owner;
    if (is_opener) club.opener.reset();

    state.connected.insert(person.id);
    if (state.lobby.host == PlayerId::nobody && may_host(state, person.id)) pass_host(state.lobby, person.id);
    return protocol::Joined{person.id, person.name.text()};
}

ActResult act(RoomState& state, const Context& context, const protocol::AddBot& command) {
    if (auto objection = unless_seat_is_free(state, context.services.limits.seats)) return *objection;
    if (auto objection = unless_host_in(Phase::lobby, state, context)) return *objection;
    if (auto objection = unless_store_has_room(state, context)) return *objection;
    const PlayerId bot = seat_bot(state, command.level);
    return protocol::Joined{bot, state.name_of(*state.lobby.find(bot))};
}

ActResult act(RoomState& state, const Context& context, const protocol::AddPlayer& command) {
    if (auto objection = unless_host_in(Phase::lobby, state, context)) return *objection;
    const auto name = checked_name(command.name);
    if (!name) return std::unexpected(name.error());
    if (auto objection = unless_welcome(state, *name)) return *objection;
    if (auto objection = unless_name_can_be_seated(state, *name)) return *objection;
    if (auto objection = unless_seat_is_free(state, context.services.limits.seats)) return *objection;
    if (auto objection = unless_store_has_room(state, context)) return *objection;
    const Person& person = seat_person(state.club, state.lobby, *name);
    state.lobby.places.back().own_dice = true;
    state.lobby.own_dice_at = context.date();
    return protocol::Joined{person.id, person.name.text()};
}

ActResult act(RoomState& state, const Context& context, const protocol::Leave&) {
    if (auto objection = unless_seated(context)) return *objection;
    if (auto objection = unless_own_device(state, context)) return *objection;
    return take_seat_away(state, context.sender, protocol::Actor::player, context.now);
}

ActResult act(RoomState& state, const Context& context, const protocol::Remove& command) {
    const auto [player, bars] = command;
    const bool is_by_owner = acts_as_owner(state, context);
    const Objection is_no_owner = unless_owner(state, context);
    if (auto objection = unless_host(state, context); objection && !is_by_owner) {
        return state.club.is(Role::owner, context.sender) ? *is_no_owner : *objection;
    }
    if (auto objection = unless_own_device(state, context)) return *objection;
    if (auto objection = unless_place(state, player)) return *objection;
    if (player == context.sender) return refusal(ErrorCode::bad_player, "That is your own seat.");
    if (!is_by_owner && (bars || state.club.is(Role::owner, player))) return *is_no_owner;

    if (const Person* const person = state.club.find(player);
        person != nullptr && !may_unseat(state, context, *person)) {
        if (state.is_playing(player)) return take_out_of_game(state, player, protocol::Actor::host, context.now);
        state.lobby.find(player)->sits_out = true;
        return protocol::SatOut{player, true};
    }
    const Name name(state.name_of(*state.lobby.find(player)));
    if (is_by_owner) remove_devices_let_in_by(state.club, player);
    protocol::Event event = take_seat_away(state, player, protocol::Actor::host, context.now);
    if (is_by_owner && bars) bar(state.club, name);
    return event;
}

}  // namespace pasch::rooms
