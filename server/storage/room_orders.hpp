#pragma once

#include <expected>
#include <filesystem>
#include <optional>
#include <string>

#include "rooms/state/snapshot.hpp"

// What the operator does with single rooms, be it through the running server or on the folder of a stopped one.

namespace pasch::storage {

class Database;

inline constexpr std::string_view how_to_mend =
    "To mend a damaged database, stop the server, run `backup FILE`, which saves the sound rooms, and then "
    "`restore FILE --force`.";

struct RoomOrder {
    enum class Act : std::uint8_t { erase, restore, make_owner };

    Act act;
    rooms::RoomCode code;
    rooms::Time now{};
    std::filesystem::path backup{};                 ///< Restores from there, and without it undoes a deletion.
    bool may_replace = false;                       ///< Whether that may take the place of a room that is here.
    std::string person{};                           ///< The new owner's name, or the number of their knock.
    std::optional<protocol::Bytes32> token_hash{};  ///< Of a new token for their seat.
};

/// Within a transaction. An order that cannot be carried out changes nothing, and gives a message for the operator.
std::expected<void, std::string> carry_out(Database& database, const RoomOrder& order);

struct RoomSummary {
    std::string code;
    rooms::Time last_used;
    std::int64_t games = 0;
    bool is_deleted = false;
    std::optional<rooms::Snapshot> snapshot{};  ///< None for a damaged room.
};

}  // namespace pasch::storage
