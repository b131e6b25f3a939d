#include "protocol/wire/json_writer.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/format.h>

namespace pasch::protocol {

JsonWriter& JsonWriter::key(std::string_view name) {
    // Growing the text once takes a third of the time of four appends, and an update is mostly keys.
    const std::size_t start = text_.size();
    text_.resize_and_overwrite(start + name.size() + 4, [&](char* text, std::size_t) {
        char* end = text + start;
        if (needs_comma_) *end++ = ',';
        *end++ = '"';
        end = std::ranges::copy(name, end).out;
        *end++ = '"';
        *end++ = ':';
        return end - text;
    });
    needs_comma_ = false;
    return *this;
}

JsonWriter& JsonWriter::key(PlayerId player) {
    scalar(player);
    text_ += ':';
    needs_comma_ = false;
    return *this;
}

JsonWriter& JsonWriter::text_key(std::string_view any_text) {
    scalar(any_text);
    text_ += ':';
    needs_comma_ = false;
    return *this;
}

void JsonWriter::scalar(std::string_view text) {
    separate();
    text_ += '"';
    for (const char byte : text) {
        if (static_cast<unsigned char>(byte) < 0x20) {
            fmt::format_to(std::back_inserter(text_), "\\u{:04x}", static_cast<int>(byte));
            continue;
        }
        if (byte == '"' || byte == '\\') text_ += '\\';
        text_ += byte;
    }
    text_ += '"';
}

void JsonWriter::scalar(PlayerId player) {
    if (player == PlayerId::nobody) {
        literal("null");
        return;
    }
    literal("\"p");
    text_ += fmt::format_int(std::to_underlying(player)).c_str();
    text_ += '"';
}

void JsonWriter::open(char bracket) {
    separate();
    text_ += bracket;
    needs_comma_ = false;
}

void JsonWriter::close(char bracket) {
    text_ += bracket;
    needs_comma_ = true;
}

void JsonWriter::literal(std::string_view text) {
    separate();
    text_ += text;
}

void JsonWriter::integer(std::int64_t number) {
    const fmt::format_int digits(number);
    literal({digits.data(), digits.size()});
}

void JsonWriter::decimal(double number) {
    literal(fmt::format("{:.6f}", number));
}

void JsonWriter::separate() {
    if (needs_comma_) text_ += ',';
    needs_comma_ = true;
}

}  // namespace pasch::protocol
