#include "rooms/delivery/audience.hpp"

#include <algorithm>

#include "protocol/wire/messages.hpp"

namespace pasch::rooms {
namespace {

SharedText text_for(PlayerId player, const Letter& letter) {
    const auto own = letter.own_turns.find(player);
    return own == letter.own_turns.end() ? letter.text : share(protocol::with_own_turn(*letter.text, own->second));
}

}  // namespace

void Audience::remove(const Client& client) {
    std::erase_if(listeners_, [&](const Listener& listener) { return listener.client == &client; });
}

bool Audience::has_viewer() const {
    return std::ranges::any_of(listeners_, &Listener::has_joined);
}

Audience::Listener* Audience::find(const Client& client) {
    const auto found = std::ranges::find(listeners_, &client, &Listener::client);
    return found == listeners_.end() ? nullptr : &*found;
}

std::vector<Client*> Audience::clients_of(PlayerId player) const {
    std::vector<Client*> clients;
    for (const Listener& listener : listeners_) {
        if (listener.has_joined && listener.player == player) clients.push_back(listener.client);
    }
    return clients;
}

std::vector<Client*> Audience::clients() const {
    std::vector<Client*> clients;
    clients.reserve(listeners_.size());
    for (const Listener& listener : listeners_)
        clients.push_back(listener.client);
    return clients;
}

Time Audience::looks_until(PlayerId player) const {
    Time latest{};
    for (const Listener& listener : listeners_) {
        if (listener.player == player) latest = std::max(latest, listener.looks_until);
    }
    return latest;
}

void Audience::deliver(std::span<const Letter> letters) {
    for (const Letter& letter : letters) {
        for (Listener& listener : listeners_) {
            const bool is_addressed =
                letter.to == nullptr ? listener.sees_as.has_value() : letter.to == listener.client;
            if (!is_addressed) continue;
            if (letter.state_of) listener.sees_as = letter.state_of;
            listener.client->send_soon(text_for(listener.sees_as.value_or(PlayerId::nobody), letter));
        }
    }
    for (const Listener& listener : listeners_)
        listener.client->flush();
}

}  // namespace pasch::rooms
