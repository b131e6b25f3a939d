#pragma once

#include "rooms/ports/notice_sender.hpp"
#include "rooms/room_state.hpp"

// A call is the difference between a player's situation and the one that their subscription was last told. Both are
// stored, so no crash loses a call. A crash just after a service has taken one repeats it.
namespace pasch::rooms {

Situation situation_of(const RoomState& state, PlayerId player);

/// Nothing if there is nothing to tell.
std::optional<NoticeKind> call_for(const Heard& heard, const Situation& now);

/// Whether the call on its screen says what is no longer so.
bool shows_outdated_call(const Heard& heard, const Situation& now);

/// How many calls it has had during the game's present turn or round, whoever's that is.
int calls_in_turn(const RoomState& state, const Heard& heard);

/// Whether any subscription has a call to come.
bool owes_calls(const RoomState& state);

/// A change of what one subscription has heard.
struct Receipt {
    enum class Kind : std::uint8_t {
        told,       ///< Its call has been sent, given up, or seen at the table.
        shown,      ///< Its service has taken the call.
        withdrawn,  ///< The call is off its screen.
    };

    Kind kind{};
    Key key{};
    std::string address{};
    Situation situation{};
};

void note_receipt(RoomState& state, const Receipt& receipt);

}  // namespace pasch::rooms
