#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/wire/text.hpp"
#include "protocol/wire/view.hpp"
#include "rooms/basics.hpp"
#include "rooms/club/subscriber.hpp"
#include "rooms/club/tokens.hpp"

// Who belongs to a room, and how they get in. docs/club.md gives the rules.
namespace pasch::rooms {

/// Each has the rights of those before it. Whoever is `gone` has played here, and has no seat any more.
BOOST_DEFINE_FIXED_ENUM_CLASS(Role, std::uint8_t, gone, visitor, member, owner)

/// A television that was let in may watch whatever a member may.
inline constexpr Role role_of_screens = Role::member;

/// A clean name, with the key by which names are compared.
class Name {
public:
    Name() = default;
    explicit Name(std::string text) : text_(std::move(text)), key_(protocol::name_key(text_)) {}

    const std::string& text() const { return text_; }
    bool matches(const Name& other) const { return key_ == other.key_; }

    bool operator==(const Name& other) const { return text_ == other.text_; }

private:
    std::string text_;
    std::string key_;
};

void write_json(protocol::JsonWriter& json, const Name& name);
void read_json(const protocol::JsonReader& json, Name& name);

/// "Robo", or if that is taken "Robo 2", "Robo 3" and so on. A long name is cut, so that it can still be typed.
Name numbered_unless_free(const Name& wanted, const std::function<bool(const Name&)>& is_taken);

struct Device {
    DeviceId id{};
    TokenHash token_hash{};
    PlayerId let_in_by{};        ///< `nobody` if it came without a knock.
    std::optional<int> knock{};  ///< While it is unconfirmed: the number that its screen shows.
    std::optional<Time> added_at{};
    std::optional<Time> seen_at{};
    Subscribers subscriptions{};

    bool is_confirmed() const { return !knock; }

    bool operator==(const Device&) const = default;
};
PASCH_DESCRIBE(Device, (), (id, token_hash), (let_in_by, knock, added_at, seen_at, subscriptions))
PASCH_MEMBER(Device, knock, .range = protocol::knock_numbers)

/// Outlives seats, names and browsers. Results belong to the id.
struct Person {
    PlayerId id{};
    Name name{};
    Role role = Role::gone;
    protocol::Look look{};
    std::vector<Device> devices{};
    int arrival = 0;            ///< Lower for whoever sat down earlier.
    bool is_on_record = false;  ///< Results may name them, so they are remembered when they go.
    PlayerId counts_as{};       ///< After a merge: whose entry in the league they share. That person has none set.

    bool has_seat() const { return role != Role::gone; }
    bool has_confirmed_device() const;

    /// A device that a member has let in under this name may be that member's own, unless the person has no better one.
    bool is_surely_theirs(bool is_confirmed) const { return is_confirmed || !has_confirmed_device(); }
    bool gets_notices() const;

    /// Under whose id the league lists them.
    PlayerId entry() const { return counts_as == PlayerId::nobody ? id : counts_as; }

    bool operator==(const Person&) const = default;
};
// These are stored only while the person has a seat. The others have columns of their own.
PASCH_DESCRIBE(Person, (), (role, look, arrival, is_on_record, devices))
PASCH_MEMBER(Person, look, .is_flat = true)
PASCH_MEMBER(Person, is_on_record, .key = "on_record")

/// Someone who is new, or is forgotten, counts as `gone`.
struct RoleChange {
    PlayerId person{};
    Role before{};
    Role after{};
};

/// A device that asks to be let in.
struct Knock {
    int number = 0;
    std::optional<Name> name{};  ///< None for a screen.
    TokenHash token_hash{};
    Origin origin = 0;

    bool operator==(const Knock&) const = default;
};
PASCH_DESCRIBE(Knock, (), (number, token_hash), (name, origin))
PASCH_MEMBER(Knock, number, .range = protocol::knock_numbers)

/// All of a club but its people, who are stored one by one.
struct ClubDetails {
    std::string name{};
    bool is_own = false;          ///< It was opened for playing alone.
    bool is_established = false;  ///< A game has made members. Until then, all who have a seat count as friends.
    std::vector<protocol::SavedRules> saved_rules{};

    bool is_closed = false;  ///< Newcomers have to knock, and only members and screens can watch.
    std::vector<Knock> knocks{};
    std::vector<Name> barred{};
    std::vector<Device> screens{};      ///< They watch, and belong to nobody.
    std::optional<TokenHash> opener{};  ///< Of whoever opened the room, until they sit down.

    int ids_so_far = 0;  ///< Bots take ids too.
    int devices_so_far = 0;
    int arrivals_so_far = 0;
    int paper_games_so_far = 0;
    bool plays_daily = false;  ///< Someone has thrown in a game of the day.

    /// Whether someone may watch, and read the history.
    bool is_open_to(Role role) const { return !is_closed || role >= Role::member; }
    bool operator==(const ClubDetails&) const = default;
};
PASCH_DESCRIBE(ClubDetails, (), (name, is_own, is_established, is_closed, ids_so_far, devices_so_far, arrivals_so_far),
               (saved_rules, knocks, barred, screens, opener, paper_games_so_far, plays_daily))
PASCH_MEMBER(ClubDetails, is_own, .key = "own")
PASCH_MEMBER(ClubDetails, is_established, .key = "established")
PASCH_MEMBER(ClubDetails, is_closed, .key = "closed")

/// A device, and whose it is.
struct Key {
    PlayerId holder{};  ///< `nobody` for a screen.
    DeviceId device{};

    bool operator==(const Key&) const = default;
};

struct Club : ClubDetails {
    std::vector<Person> people{};  ///< By id.

    /// Each of these is null if there is none.
    const Person* find(PlayerId id) const;
    Person* find(PlayerId id);
    const Device* find(Key key) const;
    Device* find(Key key);
    const Knock* knock_of(const TokenHash& hash) const;

    /// Whoever has a seat under that name, or else had one. `nobody` if neither.
    PlayerId called(const Name& wanted) const;
    bool has_seat(PlayerId id) const { return is(Role::visitor, id); }
    bool is(Role at_least, PlayerId id) const;
    bool has(Role at_least) const;
    std::vector<PlayerId> owners() const;

    std::optional<Key> key_of(const TokenHash& hash) const;
    std::optional<Key> key_of(DeviceId device) const;
    bool is_opener(const TokenHash& hash) const { return opener && same_hash(*opener, hash); }
    bool is_barred(const Name& newcomer) const;

    /// Whether the holder of this key, or someone without one, may watch and read the past.
    bool lets_watch(const std::optional<Key>& key) const;

    /// The only owner who has a device to act with; `nobody` if there are more, or none.
    PlayerId last_owner() const;

    /// Who would own the room if its last owner left: the first of the friends or members to have come.
    PlayerId heir() const;

    /// For two people who each have an entry of their own in the league.
    void merge(PlayerId from, PlayerId into);

    /// Gives the device its id, and ends the knock that its token made. It knows no limit.
    DeviceId register_device(std::vector<Device>& devices, Device device, Time date);

    /// A number that no knock and no unconfirmed device has.
    int draw_knock_number(Entropy& entropy) const;
    bool is_knock_number_free(int number) const;

    bool operator==(const Club&) const = default;
};

}  // namespace pasch::rooms
