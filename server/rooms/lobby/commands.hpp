#pragma once

#include <functional>

#include "rooms/command.hpp"

// Who has a place, who is host, and how a match begins.
namespace pasch::rooms {

// seating.cpp

Objection unless_seat_is_free(const RoomState& state, int seats);
bool has_bot_called(const Lobby& lobby, const Name& name);
Objection unless_name_is_free(const RoomState& state, const Name& name);

/// For someone who is to get a seat. `known` is their id if the club remembers them.
Objection unless_club_has_room(const Club& club, PlayerId known);

/// Whether the sender may take that person's place away, and not only keep them out of a game.
bool may_unseat(const RoomState& state, const Context& context, const Person& person);

/// Makes sure of a free seat. In a full room, the latest visitor who is in no game loses theirs, if the sender may
/// unseat them.
Objection free_a_seat(RoomState& state, const Context& context);

/// Gives the last place to whoever had this name and has gone, or else to a new person. It checks nothing.
Person& seat_person(Club& club, Lobby& lobby, const Name& name);
PlayerId seat_bot(RoomState& state, protocol::BotLevel level);

/// For a player of the running game.
protocol::Event take_out_of_game(RoomState& state, PlayerId player, protocol::Actor by, Uptime now);

/// Takes the place, the devices and the roles of someone who is in no running game.
void unseat(RoomState& state, PlayerId player);

/// Seats a newcomer, whose first device has that token.
ActResult sit_down(RoomState& state, const Context& context, const protocol::Join& command, const TokenHash& hash);

ActResult act(RoomState& state, const Context& context, const protocol::AddBot& command);
ActResult act(RoomState& state, const Context& context, const protocol::AddPlayer& command);
ActResult act(RoomState& state, const Context& context, const protocol::Leave& command);
ActResult act(RoomState& state, const Context& context, const protocol::Remove& command);

// host.cpp

/// Once a game has made members, only a member can get the role, for as long as any has a seat.
bool may_host(const RoomState& state, PlayerId player);
void pass_host(Lobby& lobby, PlayerId player);

/// Someone who is connected if possible, and `nobody` if no person may be host.
PlayerId next_host(const RoomState& state);

/// For an owner's device that has just connected: makes them host, unless an owner is, or an owner chose who is.
void return_host_to(RoomState& state, PlayerId owner);

/// When the role passes on from a host who is away from a live table.
Uptime end_of_grace(const RoomState& state, const Limits& limits);

ActResult act(RoomState& state, const Context& context, const protocol::PassHost& command);
ActResult act(RoomState& state, const Context& context, const protocol::ClaimHost& command);

// setup.cpp: what is decided about the next game, and the chat.

ActResult act(RoomState& state, const Context& context, const protocol::Configure& command);
ActResult act(RoomState& state, const Context& context, const protocol::SaveRules& command);
ActResult act(RoomState& state, const Context& context, const protocol::ForgetRules& command);
ActResult act(RoomState& state, const Context& context, const protocol::SetHandicap& command);
ActResult act(RoomState& state, const Context& context, const protocol::Reorder& command);
ActResult act(RoomState& state, const Context& context, const protocol::SitOut& command);
ActResult act(RoomState& state, const Context& context, const protocol::OwnDice& command);
ActResult act(RoomState& state, const Context& context, const protocol::Chat& command);

/// Own dice last for an evening, so that those of a Sunday are not in the way on Wednesday.
void put_old_dice_away(Lobby& lobby, Time date);

// starting.cpp

ActResult act(RoomState& state, const Context& context, const protocol::Start& command);
ActResult act(RoomState& state, const Context& context, const protocol::DealIn& command);
ActResult act(RoomState& state, const Context& context, const protocol::Rematch& command);

/// It may have to end a game and go back to the lobby first, and calls `publish` for each of those.
ActResult quick_start(RoomState& state, const Context& context, const protocol::QuickStart& command,
                      const std::function<void(const protocol::Event&)>& publish);

/// For a game in which a member takes part: its players become members too.
void admit_players(Club& club, const Match& match);

}  // namespace pasch::rooms
