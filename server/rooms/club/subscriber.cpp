#include "rooms/club/subscriber.hpp"

#include <algorithm>

#include "protocol/wire/json_reader.hpp"

namespace pasch::rooms {

const Subscriber* Subscribers::find(std::string_view address) const {
    const auto found = std::ranges::find(begin(), end(), address, &Subscriber::address);
    return found == end() ? nullptr : &*found;
}

void Subscribers::replace(const Subscriber& changed) {
    std::vector<Subscriber> list(begin(), end());
    std::ranges::replace(list, changed.address, changed, &Subscriber::address);
    *this = std::move(list);
}

void Subscribers::remove(std::string_view address) {
    if (find(address) == nullptr) return;
    std::vector<Subscriber> rest = *list_;
    std::erase_if(rest, [&](const Subscriber& each) { return each.address == address; });
    *this = std::move(rest);
}

bool Subscribers::operator==(const Subscribers& other) const {
    return list_ == other.list_ || std::ranges::equal(all(), other.all());
}

void read_json(const protocol::JsonReader& json, Subscribers& subscribers) {
    subscribers = json.as<std::vector<Subscriber>>();
}

}  // namespace pasch::rooms
