#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rooms/basics.hpp"
#include "rooms/ports/client.hpp"

namespace pasch::rooms {

/// An encoded message and its address.
struct Letter {
    SharedText text;
    Client* to = nullptr;                ///< Null for everyone who has had a `state`.
    std::optional<PlayerId> state_of{};  ///< Set for a `state`. Updates follow from here on, as this player sees them.
    std::map<PlayerId, std::string> own_turns{};  ///< These players get the update with a `turn` of their own.
};

/// The clients of a room, and the seat that each has joined.
class Audience {
public:
    struct Listener {
        Client* client = nullptr;
        PlayerId player{};
        bool has_joined = false;
        std::optional<PlayerId> sees_as{};  ///< Follows `player` as the `state` for that is delivered.
        Time looks_until{};                 ///< Until then, someone is known to be looking at this client.
    };

    bool empty() const { return listeners_.empty(); }
    std::size_t size() const { return listeners_.size(); }
    bool has_viewer() const;
    std::span<const Listener> listeners() const { return listeners_; }
    void add(Client& client) { listeners_.push_back({&client}); }
    void remove(const Client& client);

    /// Null for a client that was never added, or has been removed.
    Listener* find(const Client& client);

    /// Oldest first. For `nobody`, the spectators.
    std::vector<Client*> clients_of(PlayerId player) const;
    std::vector<Client*> clients() const;

    /// The latest `looks_until` of the player's clients.
    Time looks_until(PlayerId player) const;

    /// Each client gets its share of the letters in one write.
    void deliver(std::span<const Letter> letters);

private:
    std::vector<Listener> listeners_;
};

}  // namespace pasch::rooms
