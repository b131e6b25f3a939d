#include "rooms/club/club.hpp"

#include <algorithm>
#include <utility>

#include "protocol/wire/commands.hpp"
#include "protocol/wire/json_reader.hpp"
#include "protocol/wire/json_writer.hpp"
#include "protocol/wire/text.hpp"
#include "rooms/ports/services.hpp"

namespace pasch::rooms {
namespace {

template <std::predicate<const Device&> Matches>
std::optional<Key> first_key(const Club& club, const Matches& matches) {
    for (const Person& person : club.people) {
        const auto device = std::ranges::find_if(person.devices, matches);
        if (device != person.devices.end()) return Key{person.id, device->id};
    }
    const auto screen = std::ranges::find_if(club.screens, matches);
    return screen == club.screens.end() ? std::nullopt : std::optional(Key{PlayerId::nobody, screen->id});
}

}  // namespace

void write_json(protocol::JsonWriter& json, const Name& name) {
    json.value(name.text());
}

void read_json(const protocol::JsonReader& json, Name& name) {
    name = Name(json.as<std::string>());
}

Name numbered_unless_free(const Name& wanted, const std::function<bool(const Name&)>& is_taken) {
    Name name = wanted;
    for (int number = 2; is_taken(name); ++number) {
        const std::string suffix = " " + std::to_string(number);
        std::string stem = wanted.text();
        while (!protocol::clean_name(stem + suffix))
            stem.pop_back();
        name = Name(protocol::clean_name(stem + suffix).value());
    }
    return name;
}

bool Person::gets_notices() const {
    return std::ranges::any_of(devices, [](const Device& device) { return !device.subscriptions.empty(); });
}

bool Person::has_confirmed_device() const {
    return std::ranges::any_of(devices, &Device::is_confirmed);
}

const Person* Club::find(PlayerId id) const {
    const auto found = std::ranges::lower_bound(people, id, {}, &Person::id);
    return found != people.end() && found->id == id ? &*found : nullptr;
}

Person* Club::find(PlayerId id) {
    return const_cast<Person*>(std::as_const(*this).find(id));
}

const Device* Club::find(Key key) const {
    const Person* const holder = find(key.holder);
    const std::vector<Device>& devices = holder == nullptr ? screens : holder->devices;
    const auto found = std::ranges::find(devices, key.device, &Device::id);
    return found == devices.end() ? nullptr : &*found;
}

Device* Club::find(Key key) {
    return const_cast<Device*>(std::as_const(*this).find(key));
}

const Knock* Club::knock_of(const TokenHash& hash) const {
    const auto found =
        std::ranges::find_if(knocks, [&](const Knock& each) { return same_hash(each.token_hash, hash); });
    return found == knocks.end() ? nullptr : &*found;
}

/// Two seated people can match, if they sat down when their names still counted as different.
PlayerId Club::called(const Name& wanted) const {
    const auto fit = [&](const Person& person) { return std::pair(person.has_seat(), person.name == wanted); };
    const Person* best = nullptr;
    for (const Person& person : people) {
        if (person.name.matches(wanted) && (best == nullptr || fit(person) > fit(*best))) best = &person;
    }
    return best == nullptr ? PlayerId::nobody : best->id;
}

bool Club::is(Role at_least, PlayerId id) const {
    const Person* const person = find(id);
    return person != nullptr && person->role >= at_least;
}

bool Club::has(Role at_least) const {
    return std::ranges::any_of(people, [&](const Person& person) { return person.role >= at_least; });
}

std::vector<PlayerId> Club::owners() const {
    std::vector<PlayerId> ids;
    for (const Person& person : people) {
        if (person.role == Role::owner) ids.push_back(person.id);
    }
    return ids;
}

std::optional<Key> Club::key_of(const TokenHash& hash) const {
    return first_key(*this, [&](const Device& each) { return same_hash(each.token_hash, hash); });
}

std::optional<Key> Club::key_of(DeviceId device) const {
    return first_key(*this, [&](const Device& each) { return each.id == device; });
}

bool Club::is_barred(const Name& newcomer) const {
    return std::ranges::any_of(barred, [&](const Name& each) { return each.matches(newcomer); });
}

bool Club::lets_watch(const std::optional<Key>& key) const {
    if (!key || find(*key) == nullptr) return is_open_to(Role::gone);
    return is_open_to(key->holder == PlayerId::nobody ? role_of_screens : find(key->holder)->role);
}

PlayerId Club::last_owner() const {
    const auto can_act = [](const Person& person) {
        return person.role == Role::owner && person.has_confirmed_device();
    };
    return std::ranges::count_if(people, can_act) == 1 ? std::ranges::find_if(people, can_act)->id : PlayerId::nobody;
}

PlayerId Club::heir() const {
    const PlayerId owner = last_owner();
    if (owner == PlayerId::nobody) return PlayerId::nobody;
    const Role needed = is_established ? Role::member : Role::visitor;
    const Person* first = nullptr;
    for (const Person& person : people) {
        if (person.id == owner || person.role < needed || !person.has_confirmed_device()) continue;
        if (first == nullptr || person.arrival < first->arrival) first = &person;
    }
    return first == nullptr ? PlayerId::nobody : first->id;
}

void Club::merge(PlayerId from, PlayerId into) {
    for (Person& person : people) {
        if (person.id == from || person.counts_as == from) person.counts_as = into;
        if (person.id == from || person.id == into) person.is_on_record = true;
    }
}

DeviceId Club::register_device(std::vector<Device>& devices, Device device, Time date) {
    std::erase_if(knocks, [&](const Knock& knock) { return same_hash(knock.token_hash, device.token_hash); });
    device.id = DeviceId{++devices_so_far};
    device.added_at = date;
    return devices.emplace_back(std::move(device)).id;
}

bool Club::is_knock_number_free(int number) const {
    return std::ranges::count(knocks, number, &Knock::number) == 0 &&
           !first_key(*this, [&](const Device& device) { return device.knock == number; });
}

int Club::draw_knock_number(Entropy& entropy) const {
    constexpr rules::Range range = protocol::knock_numbers;
    while (true) {
        const auto [high, low] = entropy.draw<2>();
        const int number = range.min + (high * 256 + low) % (range.max - range.min + 1);
        if (is_knock_number_free(number)) return number;
    }
}

}  // namespace pasch::rooms
