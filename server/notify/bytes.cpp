#include "notify/bytes.hpp"

#include <sodium.h>

namespace pasch::notify {
namespace {

constexpr int base64url = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

}  // namespace

std::string to_base64url(ByteView bytes) {
    std::string text(sodium_base64_encoded_len(bytes.size(), base64url), '\0');
    sodium_bin2base64(text.data(), text.size(), bytes.data(), bytes.size(), base64url);
    text.pop_back();  // The terminating zero.
    return text;
}

std::optional<Bytes> from_base64url(std::string_view text) {
    while (text.ends_with('='))
        text.remove_suffix(1);
    if (text.empty()) return Bytes{};

    Bytes bytes(text.size());
    std::size_t size = 0;
    const int error =
        sodium_base642bin(bytes.data(), bytes.size(), text.data(), text.size(), nullptr, &size, nullptr, base64url);
    if (error != 0) return std::nullopt;
    bytes.resize(size);
    return bytes;
}

}  // namespace pasch::notify
