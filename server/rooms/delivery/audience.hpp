#pragma once

#include <vector>

#include "rooms/basics.hpp"
#include "rooms/ports/client.hpp"

namespace pasch::rooms {

/// An encoded message and its address.
struct Letter {
    SharedText text;
    Client* to = nullptr;   ///< Null for everyone who has had a `state`.
    bool is_state = false;  ///< Updates follow from here on.
};

/// The clients of a room, and the seat that each has joined.
class Audience {
public:
    struct Listener {
        Client* client = nullptr;
        PlayerId player{};
        bool has_joined = false;
        bool has_state = false;
    };

    bool empty() const { return listeners_.empty(); }
    std::size_t size() const { return listeners_.size(); }
    bool has_viewer() const;
    void add(Client& client) { listeners_.push_back({&client}); }
    void remove(const Client& client);

    /// Null for a client that was never added, or has been removed.
    Listener* find(const Client& client);

    /// Oldest first. For `nobody`, the spectators.
    std::vector<Client*> clients_of(PlayerId player) const;
    std::vector<Client*> clients() const;

    void deliver(const Letter& letter);

private:
    std::vector<Listener> listeners_;
};

}  // namespace pasch::rooms
