#include "simulation/ledger.hpp"

#include <unistd.h>

#include "storage/backup/discarded.hpp"
#include "storage/backup/room_backup.hpp"
#include "storage/history/league_rows.hpp"
#include "storage/rooms/club_rows.hpp"
#include "storage/rooms/daily_rows.hpp"
#include "storage/rooms/room_rows.hpp"
#include "support/expect.hpp"

namespace pasch::tests {
namespace {

/// One for all evenings, since making it takes longer than an evening.
class Scratch {
public:
    Scratch() {
        std::filesystem::create_directory(folder_);
        database_.emplace(folder_ / "pasch.db");
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        database_.reset();
        std::filesystem::remove_all(folder_);
    }

    static storage::Database& database() {
        static Scratch scratch;
        return *scratch.database_;
    }

private:
    std::filesystem::path folder_ = std::filesystem::temp_directory_path() / ("pasch-soak-" + std::to_string(getpid()));
    std::optional<storage::Database> database_;
};

// NOLINTNEXTLINE(misc-no-recursion)
rooms::Writes for_database(rooms::Writes writes) {
    if (auto& replacement = writes.replacement) {
        replacement = {std::make_shared<rooms::Writes>(for_database(*replacement->earlier)),
                       dynamic_cast<const FakeStore::Games&>(*replacement->games).real};
    }
    return writes;
}

void check_devices(storage::Database& database, std::span<const rooms::Person> people) {
    constexpr const char* select =
        "SELECT 1 FROM devices WHERE (person, token_hash, role, is_confirmed) = (?, ?, ?, ?)";
    std::int64_t devices = 0;
    for (const rooms::Person& person : people) {
        for (const rooms::Device& device : person.devices) {
            const std::string hash = protocol::to_hex(device.token_hash);
            expect(database.integer(select, person.id, hash, person.role, device.is_confirmed()).has_value(),
                   "every token leads to its person");
            ++devices;
        }
    }
    expect(database.integer("SELECT count(*) FROM devices") == devices, "no other token leads anywhere");
}

void check_movers(storage::Database& database, const rooms::StoredRoom& room) {
    for (const rooms::Person& person : room.people) {
        expect(database.integer("SELECT 1 FROM movers WHERE person = ?", person.id).has_value() ==
                   (room.match && room.match->has_move(person.id)),
               "a card knows whose turn it is");
    }
}

}  // namespace

Ledger::Ledger(FakeStore& store, const rooms::RoomCode& code)
    : store_(store), code_(code), date_(std::chrono::days(20'000)) {
    storage::Database& database = Scratch::database();
    database.execute("BEGIN");
    expect(storage::create_room(database, code, store.data_of(code).checkpoint, date_).has_value(),
           "a room can be made");
    key_ = storage::key_of(database, code).value();
    store.on_write = [this](const rooms::Writes& writes) { repeat(writes); };
}

Ledger::~Ledger() {
    store_.on_write = nullptr;
    Scratch::database().connection().tryExec("ROLLBACK");
    storage::remove_discarded_of(Scratch::database(), key_);
}

std::shared_ptr<const rooms::BackupGames> Ledger::back_up() {
    storage::Database& database = Scratch::database();
    return order_for(storage::plan_restore(database, database.connection(), code_, date_)).games;
}

void Ledger::repeat(const rooms::Writes& writes) {
    storage::Database& database = Scratch::database();
    if (!writes.results.empty()) date_ += std::chrono::days(150);  // A new season now and then.
    expect(storage::save_room(database, key_, for_database(writes), date_).has_value(),
           "the database takes every write");
    storage::rebuild_outdated_leagues(database);
    if (!writes.daily.empty())
        expect(storage::read_daily(database, key_) == store_.read(code_)->daily, "the game of the day reads back");
    if (!writes.checkpoint && writes.people.empty() && writes.movers.empty() && writes.results.empty()) return;

    const rooms::StoredRoom simulated = store_.read(code_).value();
    check_devices(database, simulated.people);
    check_movers(database, simulated);
    const storage::ClubAndLobby real = storage::read_club(database, key_, storage::Whom::everyone);
    expect(rooms::Checkpoint{real.club, real.lobby, real.match} == simulated.checkpoint, "the checkpoint reads back");
    expect(real.club.people == simulated.people, "the people read back");
    if (writes.people.empty() && writes.results.empty() && !writes.replacement) return;
    expect(
        database.integer("SELECT count(*) FROM games WHERE ended_ms NOT NULL") == store_.data_of(code_).finished_games,
        "the database has the finished games, and no others");
    expect(storage::plan_league_update(database, key_).empty(),
           "the stored league is the one that follows from the results");
}

}  // namespace pasch::tests
