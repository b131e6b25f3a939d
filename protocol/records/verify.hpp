#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace pasch::protocol {

/// The longest game of 256 players takes about a third of this.
inline constexpr std::size_t max_record_bytes = std::size_t{64} << 20;

struct Verification {
    enum class Outcome : std::uint8_t { holds, fails, no_record };

    Outcome outcome{};
    std::string message{};  ///< English. It may quote the file.
};

/// Plays a record's moves again, with dice from its seed, and compares all that the record claims with what follows.
/// The text may be UTF-8, or UTF-16 with a byte order mark. Members that this version does not know are ignored.
Verification verify_record(std::string_view text);

}  // namespace pasch::protocol
