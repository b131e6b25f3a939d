#include "simulation/backups.hpp"

#include <algorithm>

#include "support/expect.hpp"

namespace pasch::tests {
namespace {

rooms::RoomState stored_state(World& world) {
    const rooms::Uptime now = world.server.directory().uptime();
    return rooms::RoomState::restore(world.code, world.server.store().read(world.code, now).value(), now).value();
}

void expect_same_access(const rooms::Club& before, const rooms::Club& after) {
    expect(static_cast<const rooms::ClubDetails&>(before) == after, "a restore leaves the door as it is");
    const auto access = [](rooms::Person person) {
        for (rooms::Device& device : person.devices) {
            std::vector<rooms::Subscriber> unheard;
            for (const protocol::Subscription& subscription : device.subscriptions)
                unheard.push_back({subscription});
            device.subscriptions = std::move(unheard);
        }
        return std::tuple(person.id, person.name, person.role, person.devices);
    };
    expect(std::ranges::equal(before.people, after.people, {}, access, access),
           "a restore leaves the people as they are");
}

}  // namespace

void Backups::make() {
    const FakeStore::RoomData& data = world_.server.store().data_of(world_.code);
    latest_ = {std::make_shared<rooms::RoomState>(stored_state(world_)),
               std::make_shared<FakeStore::Games>(data.games, data.finished_games, ledger_.back_up()),
               world_.server.clock().date()};
}

void Backups::restore_room() {
    const std::shared_ptr<rooms::Room> room = world_.server.directory().find(world_.code);
    if (!latest_ || !room) return;
    const rooms::RoomState before = room->current();
    room->obey(*latest_, [](const rooms::Room::Verdict&) {});
    if (room->current().lobby.restored == before.lobby.restored) return;

    world_.count("restores of the room");
    expect_same_access(before.club, room->current().club);
    expect(room->current().lobby.games_so_far == latest_->backup->lobby.games_so_far, "the backup's games are back");
    expect_fresh_seed(room->current());
}

void Backups::restore_all() {
    if (!latest_) return;
    world_.count("restores of everything");
    FakeServer& server = world_.server;
    rooms::RoomState room = stored_state(world_);
    const rooms::Club before = room.club;
    const rooms::RoomState& backup = *latest_->backup;
    server.crash();

    adopt_games(room.club, room.lobby, backup.club, backup.lobby);
    expect_same_access(before, room.club);
    const auto notes = backup.match ? std::optional(backup.match->notes({})) : std::nullopt;
    server.store().put_back(world_.code, {room.club, room.lobby, notes}, room.club.people, latest_->games,
                            latest_->made_at);
    server.store().set_disk(FakeStore::Disk::sound);
    server.restart_after(std::chrono::seconds(1));
    server.directory().open(world_.code, [&](const auto& opened) { expect_fresh_seed(opened.value()->current()); });
    server.store().finish_work();
}

void Backups::expect_fresh_seed(const rooms::RoomState& room) {
    if (latest_->backup->phase() != rooms::Phase::playing) return;
    world_.count("restores of a running game");
    const FakeStore::RoomData& data = world_.server.store().data_of(world_.code);
    for (const auto* games : {&data.games, &data.discarded}) {
        for (const protocol::GameLog& game : *games)
            expect(game.setup.latest_seed() != room.match->setup().latest_seed(), "a restored game has a new seed");
    }
}

}  // namespace pasch::tests
