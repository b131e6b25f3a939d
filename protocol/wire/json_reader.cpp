#include "protocol/wire/json_reader.hpp"

#include <charconv>
#include <limits>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace pasch::protocol {
namespace {

/// Checked before parsing, so that a deep text costs no memory.
bool is_too_deep(std::string_view text) {
    int depth = 0;
    bool in_string = false;
    bool escaped = false;
    for (const char byte : text) {
        if (in_string) {
            in_string = escaped || byte != '"';
            escaped = !escaped && byte == '\\';
        } else if (byte == '"') {
            in_string = true;
        } else if (byte == '[' || byte == '{') {
            if (++depth > max_json_depth) return true;
        } else if (byte == ']' || byte == '}') {
            --depth;
        }
    }
    return false;
}

}  // namespace

JsonDocument::JsonDocument(std::string_view text) {
    if (is_too_deep(text)) {
        problem_ = fmt::format("The JSON is nested more than {} levels deep.", max_json_depth);
        return;
    }
    json_ = std::make_unique<nlohmann::json>(nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false));
    // The parser takes a NUL byte for the end of the text.
    if (json_->is_discarded() || text.contains('\0')) {
        problem_ = "This is not valid JSON in UTF-8.";
    } else if (!json_->is_object()) {
        problem_ = "This is not a JSON object.";
    }
}

JsonDocument::~JsonDocument() = default;

JsonReader JsonReader::operator[](std::string_view key) const {
    if (!is_object()) {
        expected("an object");
        return {nullptr, key, *problem_};
    }
    const auto found = value_->find(key);
    return {found == value_->end() ? nullptr : &*found, key, *problem_};
}

JsonReader::operator bool() const {
    return value_ != nullptr && !value_->is_null();
}

bool JsonReader::is_object() const {
    return value_ != nullptr && value_->is_object();
}

bool JsonReader::boolean() const {
    if (*this && value_->is_boolean()) return value_->get<bool>();
    expected("true or false");
    return false;
}

int JsonReader::integer(rules::Range range) const {
    if (const auto number = whole_number(); number && range.contains(*number)) return static_cast<int>(*number);
    expected(fmt::format("an integer from {} to {}", range.min, range.max));
    return range.min;
}

std::int64_t JsonReader::count() const {
    if (const auto number = whole_number(); number && *number >= 0) return *number;
    expected("an integer, 0 or more");
    return 0;
}

std::int64_t JsonReader::any_integer() const {
    if (const auto number = whole_number()) return *number;
    expected("an integer");
    return 0;
}

double JsonReader::number() const {
    if (*this && value_->is_number()) return value_->get<double>();
    expected("a number");
    return 0;
}

std::string JsonReader::text() const {
    if (*this && value_->is_string()) return value_->get<std::string>();
    expected("a string");
    return {};
}

PlayerId JsonReader::player() const {
    const std::string id = text();
    if (!id.starts_with('p') || id.starts_with("p0")) return PlayerId::nobody;
    int number = 0;
    const char* const end = id.data() + id.size();
    const bool is_number = std::from_chars(id.data() + 1, end, number).ptr == end;
    return is_number && number > 0 ? PlayerId{number} : PlayerId::nobody;
}

std::vector<JsonReader> JsonReader::items() const {
    std::vector<JsonReader> items;
    if (!*this || !value_->is_array()) {
        expected("an array");
        return items;
    }
    items.reserve(value_->size());
    for (const nlohmann::json& item : *value_)
        items.emplace_back(&item, name_, *problem_);
    return items;
}

void JsonReader::complain(std::string_view complaint) const {
    if (problem_->empty()) *problem_ = fmt::format("`{}` {}.", name_, complaint);
}

std::size_t JsonReader::one_of(std::span<const std::string_view> choices) const {
    if (*this && value_->is_string()) {
        const auto found = std::ranges::find(choices, value_->get_ref<const std::string&>());
        if (found != choices.end()) return found - choices.begin();
    }
    expected(fmt::format("one of {}", fmt::join(choices, ", ")));
    return 0;
}

std::optional<std::int64_t> JsonReader::whole_number() const {
    if (!*this || !value_->is_number_integer()) return std::nullopt;
    constexpr std::uint64_t largest = std::numeric_limits<std::int64_t>::max();
    if (value_->is_number_unsigned() && value_->get<std::uint64_t>() > largest) return std::nullopt;
    return value_->get<std::int64_t>();
}

void JsonReader::expected(std::string_view kind) const {
    complain(fmt::format("{} {}", value_ == nullptr ? "is missing: it takes" : "takes", kind));
}

}  // namespace pasch::protocol
