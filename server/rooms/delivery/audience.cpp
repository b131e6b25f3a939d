#include "rooms/delivery/audience.hpp"

#include <algorithm>

namespace pasch::rooms {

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

void Audience::deliver(const Letter& letter) {
    for (Listener& listener : listeners_) {
        const bool is_addressed = letter.to == nullptr ? listener.has_state : letter.to == listener.client;
        if (!is_addressed) continue;
        listener.client->send(letter.text);
        listener.has_state = listener.has_state || letter.is_state;
    }
}

}  // namespace pasch::rooms
