#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "protocol/records/setup_json.hpp"
#include "protocol/wire/view.hpp"

namespace pasch::protocol {

inline constexpr std::string_view record_format = "pasch-record";
inline constexpr int record_version = 1;

struct RecordHead : SetupView {
    std::string format{record_format};  ///< `pasch-record`
    int version = record_version;       ///< 1
    std::string room{};
    Bytes32 commitment{};
    Time ended_at{};
};
PASCH_DESCRIBE(RecordHead, (SetupView), (format, version, room, commitment, ended_at))

struct RecordResult {
    bool ended_early = false;
    std::vector<PlayerId> winners{};
    ByPlayer<SheetView> sheets{};
    std::vector<PlayerId> stand_ins{};  ///< The people for whom a bot moved. Verifying does not cover this.
    HintCounts hints{};                 ///< How many each player took who took any. Nor does it cover this.
};
PASCH_DESCRIBE(RecordResult, (), (ended_early, winners, sheets, stand_ins, hints))

/// A finished game, with all that it takes to check it.
struct GameRecord : RecordHead, RecordResult {
    /// The [event](#events) of each step, in order. After an entry, a correction or a takeback it has `sums`: the
    /// column's, and the `sheet_total`.
    std::vector<Event> moves{};
};
PASCH_DESCRIBE(GameRecord, (RecordHead, RecordResult), (moves))

/// As a `GameRecord`. The moves have to fit together.
std::string encode_record(const Record& record);

/// The same in pieces, since a large table's record has tens of megabytes.
void write_record(const Record& record, const std::function<void(std::string_view)>& take_piece);

}  // namespace pasch::protocol
