#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "rooms/club/club.hpp"
#include "rooms/ports/client.hpp"

namespace pasch::rooms {

/// An encoded message and its address.
struct Letter {
    SharedText text;
    Client* to = nullptr;                ///< Null for everyone who has had a `state`.
    std::optional<PlayerId> state_of{};  ///< Set for a `state`. Updates follow from here on, as this player sees them.
    std::map<PlayerId, std::string> own_turns{};  ///< These players get the update with a `turn` of their own.
    bool is_last = false;                         ///< The client gets no update after it, and is dismissed.
};

/// A client, and what it has joined as.
struct Connection {
    enum class Stage : std::uint8_t {
        arrived,
        plays_daily,  ///< It has a `key` but no `player`, since the table takes no note of it.
        joined,
        shut_out,    ///< Its last letter waits for the store.
        told_to_go,  ///< It has had that letter.
    };

    Client* client = nullptr;
    Origin origin = 0;
    Stage stage = Stage::arrived;
    PlayerId player{};                  ///< `nobody` for a spectator.
    std::optional<Key> key{};           ///< The device that it has joined with. A spectator may have one.
    std::string token{};                ///< Of a player, for each `welcome`.
    std::optional<TokenHash> knock{};   ///< The token whose answer it awaits.
    std::optional<PlayerId> sees_as{};  ///< Follows `player` as the `state` for that is delivered.
    Uptime looks_until{};               ///< Until then, someone is known to be looking at this client.

    bool has_joined() const { return stage == Stage::joined; }
};

/// The connections of a room, oldest first.
class Audience {
public:
    bool empty() const { return connections_.empty(); }
    std::size_t size() const { return connections_.size(); }
    std::span<const Connection> all() const { return connections_; }
    std::span<Connection> all() { return connections_; }

    void add(Client& client, Origin origin) { connections_.push_back({&client, origin}); }
    void remove(const Client& client);

    /// Null for a client that was never added, or has been removed.
    Connection* find(const Client& client);

    /// For `nobody`, the spectators.
    std::vector<Client*> clients_of(PlayerId player) const;

    /// The latest `looks_until` of the player's connections.
    Uptime looks_until(PlayerId player) const;

    /// Each client gets its share of the letters in one write.
    void deliver(std::span<const Letter> letters);

private:
    std::vector<Connection> connections_;
};

}  // namespace pasch::rooms
