#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace pasch::protocol {

/// Eight characters of Crockford's base 32, which has no look-alikes, after the server's prefix if it has one.
class RoomCode {
public:
    static constexpr std::size_t length = 8;
    using RandomBytes = std::array<std::uint8_t, length>;

    /// Takes five bits from each byte. The prefix is empty, or comes from `parse_prefix`.
    static RoomCode from_random(const RandomBytes& bytes, std::string prefix = {});

    /// One character of a code.
    static std::optional<std::string> parse_prefix(std::string_view typed);

    /// A code or a part of one as it is stored: in capitals, without spaces and dashes, and with digits for O, I and L.
    static std::string tidy(std::string_view typed);

    /// Forgives all that `tidy` mends.
    static std::optional<RoomCode> parse(std::string_view typed);

    const std::string& text() const { return text_; }
    auto operator<=>(const RoomCode&) const = default;

private:
    explicit RoomCode(std::string text) : text_(std::move(text)) {}

    std::string text_;
};

}  // namespace pasch::protocol
