#pragma once

#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace pasch::rules {

/// A set of enumerators or integers below `Capacity`, one bit each. Iterates in ascending order.
template <typename Element, int Capacity>
class SmallSet {
public:
    class Iterator {
    public:
        using value_type = Element;
        using difference_type = std::ptrdiff_t;

        constexpr Iterator() = default;
        constexpr explicit Iterator(std::uint32_t rest) : rest_(rest) {}

        constexpr Element operator*() const { return static_cast<Element>(std::countr_zero(rest_)); }
        constexpr Iterator& operator++() {
            rest_ &= rest_ - 1;
            return *this;
        }
        constexpr Iterator operator++(int) {
            const Iterator before = *this;
            ++*this;
            return before;
        }
        constexpr bool operator==(const Iterator&) const = default;

    private:
        std::uint32_t rest_ = 0;
    };

    constexpr SmallSet() = default;
    constexpr SmallSet(std::initializer_list<Element> elements) {
        for (const Element element : elements)
            insert(element);
    }

    static constexpr SmallSet all() { return from_bits(~0U); }

    /// Bits at and above `Capacity` are dropped.
    static constexpr SmallSet from_bits(std::uint32_t bits) {
        SmallSet set;
        set.bits_ = bits & ((1U << Capacity) - 1);
        return set;
    }

    constexpr std::uint32_t bits() const { return bits_; }
    constexpr int size() const { return std::popcount(bits_); }
    constexpr bool empty() const { return bits_ == 0; }
    constexpr bool contains(Element element) const { return (bits_ & bit(element)) != 0; }

    constexpr void insert(Element element) { bits_ |= bit(element); }
    constexpr void erase(Element element) { bits_ &= ~bit(element); }

    constexpr Iterator begin() const { return Iterator(bits_); }
    constexpr Iterator end() const { return Iterator(); }

    constexpr SmallSet operator|(SmallSet other) const { return from_bits(bits_ | other.bits_); }
    constexpr SmallSet operator&(SmallSet other) const { return from_bits(bits_ & other.bits_); }
    constexpr SmallSet operator-(SmallSet other) const { return from_bits(bits_ & ~other.bits_); }
    constexpr auto operator<=>(const SmallSet&) const = default;

private:
    static constexpr std::uint32_t bit(Element element) { return 1U << static_cast<unsigned>(element); }

    std::uint32_t bits_ = 0;
};

}  // namespace pasch::rules
