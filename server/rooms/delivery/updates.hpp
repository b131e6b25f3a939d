#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "protocol/wire/view.hpp"
#include "rooms/basics.hpp"

// A `state` is one view of a room, and an `update` is the difference of two.

namespace pasch::rooms {

// A view is made after every change, and is mostly as before. So it has sheets and turns in the rules' cheap form, and
// their sums and offers are worked out only for those that are sent.

struct ShownSheet {
    rules::Sheet columns{};
    int total = 0;
    bool has_own_dice = false;
    std::vector<rules::WrittenEntry> written{};

    bool operator==(const ShownSheet&) const = default;
};

struct ShownTurn {
    rules::Turn turn{};
    rules::Held held{};
    std::vector<PlayerId> recipients{};
    PlayerId takeback{};
    std::optional<Time> deadline{};
    std::optional<rules::FreshEntry> entry{};  ///< Only together.
    std::optional<PlayerId> nudged_by{};       ///< `nobody` for a nudge that an earlier release has stored.

    bool operator==(const ShownTurn&) const = default;
};

struct View {
    protocol::RoomView room{};
    protocol::ByPlayer<protocol::PlayerView> players{};
    protocol::ByPlayer<ShownSheet> sheets{};  ///< By seat.
    protocol::ByPlayer<ShownTurn> turns{};    ///< The open ones in either order of play, and then the late ones.

    bool operator==(const View&) const = default;
};

std::string encode_state(std::int64_t rev, const View& view, PlayerId viewer);

struct UpdateText {
    std::string text{};
    /// Where several turns are open: the `turn` of each player who does not get that of the text.
    std::map<PlayerId, std::string> own_turns{};
};

UpdateText encode_update(std::int64_t rev, const protocol::Event& event, const View& before, const View& after);

/// An update's text with one of its `own_turns` added.
std::string with_own_turn(std::string_view update, std::string_view own_turn);

}  // namespace pasch::rooms
