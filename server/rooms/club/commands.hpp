#pragma once

#include "protocol/wire/messages.hpp"
#include "rooms/command.hpp"
#include "rooms/ports/archive.hpp"

// What changes the club. Nothing that a non-owner sends costs a member, or anyone who sat down before the sender, their
// place, devices, name or results.
namespace pasch::rooms {

// door.cpp

/// Takes the place of the knock that this token has made, and of the one that `earlier` has.
ActResult knock(RoomState& state, const Context& context, const protocol::Knock& command, Origin origin,
                const std::optional<TokenHash>& earlier);
ActResult act(RoomState& state, const Context& context, const protocol::Admit& command);

/// Nothing if that token does not knock.
std::optional<protocol::Event> withdraw_knock(Club& club, const TokenHash& hash);

// devices.cpp

/// A confirmed device always finds room, at the cost of another. An unconfirmed one may be refused.
std::expected<DeviceId, Error> add_device(Club& club, Person& person, Device device, Time date);

/// For a link to a seat: the new device is trusted as far as the one that made the link.
ActResult add_device_by_link(RoomState& state, const Context& context, Key maker, const TokenHash& hash);

/// It is stored only once an hour, so that coming and going stay free of writes.
void note_seen(Device& device, Time date);

ActResult act(RoomState& state, const Context& context, const protocol::RemoveDevice& command);
ActResult act(RoomState& state, const Context& context, const protocol::ConfirmDevice& command);
ActResult act(RoomState& state, const Context& context, const protocol::Profile& command);

// owning.cpp

ActResult act(RoomState& state, const Context& context, const protocol::SetClub& command);
ActResult act(RoomState& state, const Context& context, const protocol::SetOwner& command);
ActResult act(RoomState& state, const Context& context, const protocol::Unbar& command);
ActResult act(RoomState& state, const Context& context, const protocol::Merge& command);
ActResult act(RoomState& state, const Context& context, const protocol::NewLink& command);
ActResult act(RoomState& state, const Context& context, const protocol::DeleteRoom& command);

/// Those that are still unconfirmed. It is for a person whom an owner removes.
void remove_devices_let_in_by(Club& club, PlayerId player);

/// Anyone can type another name, so this also closes the door.
void bar(Club& club, const Name& name);

// paper.cpp

/// Makes people of its new names, and returns what the store has to write.
std::expected<PaperWrite, Error> accept_paper(RoomState& state, const Context& context, const PaperPlan& plan);

// subscribing.cpp

struct Subscribed {
    protocol::NotifyAnswer answer{};
    std::vector<protocol::Channel> tested{};  ///< One for each test notice that is on its way.
};

/// Changes where the sender's device gets notices, and sends the test notice if they ask for one.
std::expected<Subscribed, Error> subscribe(RoomState& state, const Context& context, const protocol::Notify& command,
                                           const OnAnswer& on_test = {});

}  // namespace pasch::rooms
