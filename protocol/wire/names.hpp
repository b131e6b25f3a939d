#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include <boost/describe/enumerators.hpp>
#include <boost/mp11/algorithm.hpp>

#include "protocol/rules/house_rules.hpp"
#include "protocol/wire/basics.hpp"

// On the wire an enumerator is its name in the source.

namespace pasch::protocol {

template <typename Enum>
concept Named = boost::describe::has_describe_enumerators<Enum>::value;

/// By value, for an enum whose values count from 0.
template <Named Enum>
inline constexpr auto names = [] {
    using Enumerators = boost::describe::describe_enumerators<Enum>;
    std::array<std::string_view, boost::mp11::mp_size<Enumerators>::value> by_value{};
    boost::mp11::mp_for_each<Enumerators>(
        [&](auto enumerator) { by_value.at(static_cast<std::size_t>(enumerator.value)) = enumerator.name; });
    return by_value;
}();

static_assert(names<rules::Field>.size() == rules::field_count, "each field has a row");

template <Named Enum>
constexpr std::string_view name_of(Enum value) {
    return names<Enum>.at(static_cast<std::size_t>(value));
}

template <Named Enum>
constexpr std::optional<Enum> from_name(std::string_view name) {
    const auto found = std::ranges::find(names<Enum>, name);
    if (found == names<Enum>.end()) return std::nullopt;
    return static_cast<Enum>(found - names<Enum>.begin());
}

}  // namespace pasch::protocol
