#include "rooms/orders.hpp"

#include <algorithm>

#include "rooms/club/commands.hpp"
#include "rooms/lobby/commands.hpp"
#include "rooms/match/commands.hpp"

namespace pasch::rooms {
namespace {

/// Whose device shows that number; `nobody` if there is none. It is then confirmed.
PlayerId confirm_by_number(Club& club, std::string_view number) {
    for (Person& person : club.people) {
        for (Device& device : person.devices) {
            if (!device.knock || std::to_string(*device.knock) != number) continue;
            device.knock.reset();
            return person.id;
        }
    }
    return PlayerId::nobody;
}

/// Who knocked with that number; `nobody` if nobody did. They then have a seat, and a confirmed device.
std::expected<PlayerId, Error> admit_by_number(RoomState& state, std::string_view number, Time date) {
    Club& club = state.club;
    const auto has_number = [&](const Knock& knock) { return knock.name && std::to_string(knock.number) == number; };
    const auto found = std::ranges::find_if(club.knocks, has_number);
    if (found == club.knocks.end()) return PlayerId::nobody;

    const Knock& knock = *found;
    PlayerId player = club.called(*knock.name);
    if (!club.has_seat(player)) {
        if (auto objection = unless_name_is_free(state, *knock.name)) return *objection;
        if (auto objection = unless_seat_is_free(state, protocol::most_seats)) return *objection;
        player = seat_person(club, state.lobby, *knock.name).id;
    }
    add_device(club, *club.find(player), {.token_hash = knock.token_hash}, date).value();
    return player;
}

/// Results may name people whom the present club does not know, if it comes from an older backup itself.
void adopt_people(Club& club, const Club& earlier_club) {
    for (const Person& earlier : earlier_club.people) {
        if (!earlier.is_on_record) continue;
        auto known = std::ranges::lower_bound(club.people, earlier.id, {}, &Person::id);
        if (known == club.people.end() || known->id != earlier.id)
            known = club.people.insert(known, {earlier.id, earlier.name});
        known->is_on_record = true;
    }

    // A merge lasts, whichever of the two knows of it.
    const auto entry_of = [&](PlayerId id) {
        const Person* const person = club.find(id);
        return person == nullptr ? id : person->entry();
    };
    for (const Person& earlier : earlier_club.people) {
        const PlayerId from = entry_of(earlier.id);
        const PlayerId into = entry_of(earlier.counts_as);
        if (into != PlayerId::nobody && into != from && club.find(into) != nullptr) club.merge(from, into);
    }
    club.ids_so_far = std::max(club.ids_so_far, earlier_club.ids_so_far);
    club.paper_games_so_far = std::max(club.paper_games_so_far, earlier_club.paper_games_so_far);
}

}  // namespace

ActResult act(RoomState& state, const Context& context, const MakeOwner& order) {
    Club& club = state.club;
    const auto admitted = admit_by_number(state, order.who, context.date());
    if (!admitted) return std::unexpected(admitted.error());
    PlayerId player = *admitted;
    if (player == PlayerId::nobody) player = confirm_by_number(club, order.who);
    if (player == PlayerId::nobody) player = club.called(Name(order.who));
    if (!club.has_seat(player)) {
        return refusal(ErrorCode::bad_player,
                       fmt::format("In room {}, no person is called {}, and nobody knocks with that number.",
                                   state.code.text(), order.who));
    }

    Person& owner = *club.find(player);
    if (order.token) {
        owner.devices.clear();
        club.register_device(owner.devices, {.token_hash = *order.token}, context.date());
    }
    owner.role = Role::owner;
    pass_host(state.lobby, player);
    return protocol::OwnerChanged{player, true};
}

ActResult act(RoomState& state, const Context&, const ConfirmByNumber& order) {
    const PlayerId player = confirm_by_number(state.club, order.number);
    if (player != PlayerId::nobody) return protocol::DevicesChanged{player};
    return refusal(ErrorCode::bad_player, fmt::format("In room {}, no unconfirmed device has the number {}.",
                                                      state.code.text(), order.number));
}

ActResult act(RoomState& state, const Context&, const Erase&) {
    state.ending = {.deletion = Deletion::final, .is_by_operator = true};
    return protocol::ClubChanged{};
}

ActResult act(RoomState& state, const Context& context, const Restore& order) {
    const RoomState& backup = *order.backup;
    adopt_games(state.club, state.lobby, backup.club, backup.lobby);
    state.match = backup.match;
    for (const PlayerId player : state.connected)
        state.set_stand_in(player, std::nullopt);
    return resume_from_backup(state, context, order.made_at);
}

void adopt_games(Club& club, Lobby& lobby, const Club& earlier_club, const Lobby& earlier_lobby) {
    adopt_people(club, earlier_club);

    // Those who sat there then keep their order, with the bots of that time. Whoever came since follows.
    std::vector<Place> places;
    for (const Place& place : earlier_lobby.places) {
        if (const Place* const present = place.bot ? &place : lobby.find(place.id)) places.push_back(*present);
    }
    for (const Place& place : lobby.places) {
        if (!place.bot && earlier_lobby.find(place.id) == nullptr) places.push_back(place);
    }
    for (Place& place : places) {
        if (place.bot)
            place.bot->name = numbered_unless_free(place.bot->name,
                                                   [&](const Name& name) { return club.has_seat(club.called(name)); });
    }
    if (places.size() > protocol::most_seats)
        std::erase_if(places, [](const Place& place) { return place.bot.has_value(); });
    lobby.places = std::move(places);
    lobby.rules = earlier_lobby.rules;
    lobby.games_so_far = earlier_lobby.games_so_far;
    lobby.first_step = earlier_lobby.first_step;
    lobby.last_starter = earlier_lobby.last_starter;
    lobby.evening = earlier_lobby.evening;
}

protocol::Event resume_from_backup(RoomState& state, const Context& context, Time made_at) {
    if (state.phase() == Phase::playing) {
        state.match->change_seed(context.services.entropy.draw<sizeof(protocol::Seed)>());
        state.match->forget_deadline(context.now);
    }
    // Clients tell one restore from the next by its time.
    const Time before = state.lobby.restored ? state.lobby.restored->at : Time{};
    state.lobby.restored = {context.date() == before ? before + Duration(1) : context.date(), made_at};
    return protocol::Restored{};
}

std::optional<protocol::Event> drop_unseated_player(RoomState& state, Uptime now) {
    if (state.phase() != Phase::playing) return std::nullopt;
    for (const protocol::Participant& player : state.match->setup().players) {
        if (!state.match->plays(player.id) || state.lobby.find(player.id) != nullptr) continue;
        return take_out_of_game(state, player.id, protocol::Actor::host, now);
    }
    return std::nullopt;
}

}  // namespace pasch::rooms
