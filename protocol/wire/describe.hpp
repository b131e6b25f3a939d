#pragma once

#include <array>
#include <cstddef>
#include <expected>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include <boost/describe/bases.hpp>
#include <boost/describe/class.hpp>
#include <boost/describe/members.hpp>
#include <boost/mp11/algorithm.hpp>
#include <boost/preprocessor/variadic/size.hpp>

#include "protocol/rules/house_rules.hpp"

// A struct that travels or is stored as JSON is described once, right below its definition. `JsonWriter`, `JsonReader`
// and the schema follow that description, and `./run schema` copies its `///` comments into the schema and the docs.
//
// A type with a form of its own has the functions `write_json(JsonWriter&, const T&)` and
// `read_json(const JsonReader&, T&)` instead. A struct whose members depend on each other has
// `check_json(const JsonReader&, const T&)` too, which runs after it is read.

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types, names and lists

/// Usage: PASCH_DESCRIBE(Struct, (bases), (required members), (optional members))
///
/// An optional member is left out while it has its default, and keeps that if it is absent or `null`. A required member
/// is always written; if it is a `std::optional`, that may be as `null`. The last list can be left out.
#define PASCH_DESCRIBE(Struct, Bases, Required, ...)                                                     \
    BOOST_DESCRIBE_STRUCT(Struct, Bases, (PASCH_UNPACK Required __VA_OPT__(, PASCH_UNPACK __VA_ARGS__))) \
    [[maybe_unused]] constexpr int count_required(std::type_identity<Struct>) {                          \
        return BOOST_PP_VARIADIC_SIZE Required;                                                          \
    }

/// The same for a struct that is told from the others of its variant by `"type":"Name"`.
#define PASCH_MESSAGE(Struct, Name, ...)    \
    PASCH_DESCRIBE(Struct, (), __VA_ARGS__) \
    PASCH_TAG(Struct, "type", Name)

#define PASCH_TAG(Struct, Key, Name)                                      \
    constexpr ::pasch::protocol::Tag tag_of(std::type_identity<Struct>) { \
        return {Key, Name};                                               \
    }

/// Usage: PASCH_MEMBER(Struct, member, designators of `MemberDetails`)
#define PASCH_MEMBER(Struct, member, ...)                                                                \
    constexpr ::pasch::protocol::MemberDetails details_of(std::type_identity<Struct>,                    \
                                                          ::pasch::protocol::Pointer<&Struct::member>) { \
        return {__VA_ARGS__};                                                                            \
    }

#define PASCH_UNPACK(...) __VA_ARGS__

// NOLINTEND(bugprone-macro-parentheses)

namespace pasch::protocol {

class JsonReader;
class JsonWriter;

struct Tag {
    std::string_view key;
    std::string_view name;
};

/// Gives the text that is to be kept, or a complaint that completes "`key` …".
using Cleaner = std::expected<std::string, std::string>(std::string_view);

/// What a member's type does not say. A list's `range` is that of its entries.
struct MemberDetails {
    std::string_view key{};                   ///< If it is not the member's name.
    std::optional<rules::Range> range{};      ///< Without one, an integer is a count: 0 or more.
    std::optional<std::size_t> most{};        ///< The bytes of a text, or the entries of a list.
    std::string_view entry_name = "entries";  ///< For the complaint about `most`.
    Cleaner* clean = nullptr;
    std::string_view pattern{};  ///< Of a text, for the schema alone.
    bool or_null = false;        ///< `null` stands for the default, such as `PlayerId::nobody`.
    bool is_flat =
        false;  ///< This struct's members stand among those of its owner. If it is optional, it is there if `key` is.
    bool is_open = false;  ///< An enumerator that this version does not know is read as the first.
};

/// The `range` of an `int` that has none. It leaves room for a counter to be raised.
inline constexpr rules::Range any_count{0, std::numeric_limits<int>::max() - 1};

struct Member : MemberDetails {
    std::string_view name{};
    bool is_optional = false;
};

template <auto>
struct Pointer {};

template <typename Value>
concept Described = requires { count_required(std::type_identity<Value>{}); };

template <typename Value>
concept Tagged = requires { tag_of(std::type_identity<Value>{}); };

template <Tagged Value>
inline constexpr Tag tag = tag_of(std::type_identity<Value>{});

template <Tagged... Structs>
std::string_view tag_name(const std::variant<Structs...>& value) {
    return std::array{tag<Structs>.name...}[value.index()];
}

/// A JSON object whose keys are players, enumerators or texts, in the order in which they are written.
template <typename Key, typename Value>
using Entries = std::vector<std::pair<Key, Value>>;

/// Null if there is none.
template <typename Key, typename Value>
const Value* find_entry(const Entries<Key, Value>& entries, Key key) {
    for (const auto& entry : entries) {
        if (entry.first == key) return &entry.second;
    }
    return nullptr;
}

template <typename Value, template <typename...> typename Template>
inline constexpr bool is_a = false;

template <template <typename...> typename Template, typename... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

template <typename Value>
concept Keyed = is_a<typename Value::value_type, std::pair>;

template <Described Struct, typename Descriptor, int Index>
inline constexpr Member member_at = [] {
    constexpr std::type_identity<Struct> owner;
    Member member{{}, Descriptor::name, Index >= count_required(owner)};
    if constexpr (requires { details_of(owner, Pointer<Descriptor::pointer>{}); }) {
        static_cast<MemberDetails&>(member) = details_of(owner, Pointer<Descriptor::pointer>{});
    }
    if (member.key.empty()) member.key = member.name;
    return member;
}();

/// Calls `visit(member, pointer, is_flat)` for the members of the bases, and then for the struct's own. `is_flat` is a
/// `std::bool_constant`.
template <Described Struct>
void for_each_member(const auto& visit) {
    namespace describe = boost::describe;
    using Members = describe::describe_members<Struct, describe::mod_public>;
    [&]<template <typename...> typename List, typename... Bases>(List<Bases...>) {
        (for_each_member<typename Bases::type>(visit), ...);
    }(describe::describe_bases<Struct, describe::mod_public>{});
    [&]<template <typename...> typename List, typename... Each, int... Index>(List<Each...>,
                                                                              std::integer_sequence<int, Index...>) {
        (visit(member_at<Struct, Each, Index>, Each::pointer,
               std::bool_constant<member_at<Struct, Each, Index>.is_flat>{}),
         ...);
    }(Members{}, std::make_integer_sequence<int, boost::mp11::mp_size<Members>::value>{});
}

}  // namespace pasch::protocol
