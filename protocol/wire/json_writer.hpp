#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <variant>

#include "protocol/wire/basics.hpp"
#include "protocol/wire/fair_dice.hpp"
#include "protocol/wire/names.hpp"

namespace pasch::protocol {

/// Appends JSON to a string. Every update passes through here, and building a tree first would cost more than the
/// rest of a move together. Strings must be valid UTF-8.
class JsonWriter {
public:
    JsonWriter() { text_.reserve(initial_bytes); }

    template <typename Value>
    void value(const Value& given) {
        if constexpr (requires { write_json(*this, given); }) {
            write_json(*this, given);
        } else if constexpr (Described<Value>) {
            object([&] { members(given); });
        } else if constexpr (is_a<Value, std::optional>) {
            given ? value(*given) : literal("null");
        } else if constexpr (is_a<Value, std::variant>) {
            std::visit([this](const auto& held) { this->value(held); }, given);
        } else if constexpr (requires { scalar(given); }) {
            scalar(given);
        } else if constexpr (Keyed<Value>) {
            object([&] {
                for (const auto& [name, entry] : given) {
                    if constexpr (std::same_as<std::remove_cvref_t<decltype(name)>, std::string>) {
                        text_key(name).value(entry);
                    } else {
                        key(name).value(entry);
                    }
                }
            });
        } else {
            array(given, [this](const auto& item) { this->value(item); });
        }
    }

    /// Writes a struct's members into the open object.
    template <Described Struct>
    void members(const Struct& given) {
        if constexpr (Tagged<Struct>) key(tag<Struct>.key).scalar(tag<Struct>.name);
        for_each_member<Struct>([&](const Member& member, auto pointer, auto is_flat) {
            const bool is_left_out = (member.is_optional || member.or_null) && has_default(given, pointer);
            if (is_left_out) {
                if (!member.is_optional) key(member.key).literal("null");
            } else if constexpr (!is_flat) {
                key(member.key).value(given.*pointer);
            } else if constexpr (requires { *(given.*pointer); }) {
                members(*(given.*pointer));
            } else {
                members(given.*pointer);
            }
        });
    }

    /// `write_members` calls `members`, or `key` and then writes one value.
    void object(const std::invocable auto& write_members) {
        open('{');
        write_members();
        close('}');
    }

    void array(const std::ranges::range auto& items, const auto& write_item) {
        open('[');
        for (const auto& item : items)
            write_item(item);
        close(']');
    }

    /// `name` needs no escaping.
    JsonWriter& key(std::string_view name);
    JsonWriter& key(PlayerId player);
    JsonWriter& text_key(std::string_view any_text);
    JsonWriter& key(Named auto enumerator) { return key(name_of(enumerator)); }

    std::string take() { return std::move(text_); }

    /// Hands over what is written so far, and goes on where it was.
    void drain(const std::invocable<std::string_view> auto& take_piece) {
        take_piece(text_);
        text_.clear();
    }

private:
    static constexpr std::size_t initial_bytes = 800;  // Holds a throw's update.

    template <typename Struct, typename Value, typename Owner>
    static bool has_default(const Struct& given, Value Owner::* pointer) {
        if constexpr (is_a<Value, std::optional>) {
            return !(given.*pointer).has_value();
        } else if constexpr (requires { (given.*pointer).empty(); }) {
            return (given.*pointer).empty();
        } else if constexpr (std::is_scalar_v<Value> || requires { &Value::operator==; }) {
            static const Owner defaults{};
            return given.*pointer == defaults.*pointer;
        } else {
            return false;
        }
    }

    void scalar(std::same_as<bool> auto flag) { literal(flag ? "true" : "false"); }
    void scalar(std::integral auto number)
        requires(!std::same_as<decltype(number), bool>)
    {
        integer(static_cast<std::int64_t>(number));
    }
    void scalar(std::floating_point auto number) { decimal(number); }
    void scalar(Named auto enumerator) { scalar(name_of(enumerator)); }
    void scalar(std::string_view text);
    void scalar(PlayerId player);  ///< `nobody` is `null`.
    void scalar(DeviceId device) { device == DeviceId::none ? literal("null") : integer(static_cast<int>(device)); }
    void scalar(Duration duration) { integer(duration.count()); }
    void scalar(Time time) { scalar(time.time_since_epoch()); }
    void scalar(const Bytes32& bytes) { scalar(to_hex(bytes)); }

    void open(char bracket);
    void close(char bracket);
    void literal(std::string_view text);
    void integer(std::int64_t number);
    void decimal(double number);
    void separate();

    std::string text_;
    bool needs_comma_ = false;
};

/// The JSON of a described struct, or of any other value that `JsonWriter` knows.
template <typename Value>
std::string encode(const Value& value) {
    JsonWriter json;
    json.value(value);
    return json.take();
}

}  // namespace pasch::protocol
