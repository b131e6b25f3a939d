#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "protocol/wire/subscription.hpp"
#include "rooms/basics.hpp"

namespace pasch::rooms {

/// All of a game that one of its players is called for. It is empty for whoever is in none.
struct Situation {
    int game = 0;
    Time restored_at{};  ///< After a restore, the other numbers may come a second time.
    bool is_over = false;
    bool is_paused = false;
    int interruptions = 0;
    std::optional<int> turn{};  ///< While they have a move to make: the match's `turns_opened`.
    bool is_nudged = false;
    bool is_reminded = false;

    bool operator==(const Situation&) const = default;
};
PASCH_DESCRIBE(Situation, (), (game), (restored_at, is_over, is_paused, interruptions, turn, is_nudged, is_reminded))

/// What a subscription has heard from one table.
struct Heard {
    std::optional<Situation> told{};   ///< As of its last call, or of what its person has seen instead.
    std::optional<Situation> shown{};  ///< That of the call which may still be on its screen.
    int calls_in_turn =
        0;  ///< How many it has had, or was spared, while the match's `turns_opened` was `counted_turn`.
    int counted_turn = 0;

    bool operator==(const Heard&) const = default;
};
PASCH_DESCRIBE(Heard, (), (), (told, shown, calls_in_turn, counted_turn))

struct Subscriber : protocol::Subscription {
    Heard heard{};
    bool wants_daily = false;

    bool operator==(const Subscriber&) const = default;
};
PASCH_DESCRIBE(Subscriber, (protocol::Subscription), (), (heard, wants_daily))

/// A list that its copies share. It can have kilobytes, and all of a room's people are compared with their copies after
/// every change.
class Subscribers {
public:
    Subscribers() = default;
    Subscribers(std::vector<Subscriber> all) : list_(std::make_shared<const std::vector<Subscriber>>(std::move(all))) {}

    std::span<const Subscriber> all() const { return list_ ? *list_ : std::span<const Subscriber>(); }
    auto begin() const { return all().begin(); }
    auto end() const { return all().end(); }
    bool empty() const { return all().empty(); }

    /// Null if there is none.
    const Subscriber* find(std::string_view address) const;

    /// Each does nothing unless that address is there.
    void replace(const Subscriber& changed);
    void remove(std::string_view address);

    bool operator==(const Subscribers& other) const;

private:
    std::shared_ptr<const std::vector<Subscriber>> list_;
};

void read_json(const protocol::JsonReader& json, Subscribers& subscribers);

}  // namespace pasch::rooms
