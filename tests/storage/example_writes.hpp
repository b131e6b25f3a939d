#pragma once

#include "rooms/ports/store.hpp"

namespace pasch::tests::stored_rooms {

using namespace rooms;
using namespace std::chrono_literals;
using protocol::Actor;
using rules::Field;

constexpr Time day(int number) {
    return Time(std::chrono::days(20'000 + number));
}

inline RoomCode code(int number) {
    return RoomCode::parse(std::to_string(10'000'000 + number)).value();
}

/// Every member differs from its default somewhere. Until a game is finished, the store does not judge whether
/// its moves fit together.
inline Writes game_in_progress() {
    const protocol::Participant ada{PlayerId{3}, "Ada'); DROP TABLE rooms; --"};
    const protocol::Participant robot{PlayerId{1}, "Jürgen 🎲", protocol::BotLevel::easy};
    const rules::HouseRules rules{.columns = 3, .turn_seconds = 30};
    constexpr Step step = 5'000'000'000;

    Writes writes;
    const std::vector<Subscriber> subscriptions{
        {{protocol::Channel::push, "https://push.test/\"", "key", "auth", protocol::Language::de},
         {Situation{2, day(1), false, true, 3, 0, true, true}, Situation{.game = 1, .is_over = true}, 4}},
        {{protocol::Channel::ntfy, "topic"}}};
    const Device device{DeviceId{7}, {1, 2, 3}, PlayerId{2}, 1234, day(1), day(2), subscriptions};
    const ClubDetails club{"Thursdays",
                           true,
                           true,
                           {{"Long", rules}},
                           true,
                           {{4321, Name("Cem"), {4}, 65'535}, {1000}},
                           {Name("Mallory")},
                           {device},
                           TokenHash{5},
                           4,
                           7,
                           3};
    const Place place{robot.id, Bot{Name(robot.name), *robot.bot}, {1, 20, true}, false, protocol::BotLevel::expert};
    const Lobby lobby{rules, {{ada.id}, place}, ada.id, true, true, 2, step, Starter{robot.id, 1}, {{day(3), day(2)}}};
    const MatchNotes notes{
        {{protocol::BotLevel::easy, 1, 2, 0}, {}}, rooms::Pause{}, {{Uptime(6'000'000'000), 1234ms, true}}};
    writes.checkpoint = {club, lobby, notes};
    writes.people[PlayerId{2}] = {.id = PlayerId{2}, .name = Name("Ben"), .is_on_record = true, .counts_as = ada.id};
    writes.people[ada.id] = {ada.id, Name(ada.name), Role::owner, {3, "🦊"}, {device, {DeviceId{1}}}, 2};
    writes.setups = {{2, rules, {ada, robot}, 1, step, {9, 8, 7}, day(0), {{3, {6, 5}}}}};
    writes.moves = {
        {2, {step, Actor::player, std::string("nul\0é", 6), {1, rules::Thrown{{6, 1, 2, 3, 4}, {0, 4}, true}}}},
        {2, {step + 1, Actor::bot, "", {1, rules::Scored{Field::small_straight, 2, {60, true}, {}, true}}}},
        {2, {step + 2, Actor::clock, "", {1, rules::Gifted{{0, 999}}}}},
        {2, {step + 3, Actor::player, "", {1, rules::TakenBack{Field::small_straight, 2}}}},
        {2, {step + 4, Actor::player, "", {1, rules::Scored{Field::chance, 0, {400, false, 200}, {0, 0}}}}},
        {2, {step + 5, Actor::host, "", {1, rules::Left{{0, 0}}}}},
        {2, {step + 9, Actor::clock, "", {0, rules::RoundClosed{{{1, {}}, {0, {1, 999}}}}}}},
        {2, {step + 6, Actor::host, "", {0, rules::Ended{}}}},
    };
    for (int position = 0; position < std::ssize(writes.moves); ++position)
        writes.moves[position].position = position;

    writes.chat = {{1, {ada.id, ada.name, "\"Grüße\" 🎲", day(1)}}};
    return writes;
}

inline Writes chat_line(int number) {
    return {.chat = {{number, {PlayerId{1}, "Ada", std::to_string(number), day(0)}}}};
}

template <typename Value>
std::optional<StoreFault> fault_of(const Stored<Value>& stored) {
    return stored ? std::nullopt : std::optional(stored.error());
}

}  // namespace pasch::tests::stored_rooms
