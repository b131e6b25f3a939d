#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>

#include "rooms/ports/archive.hpp"
#include "rooms/ports/store.hpp"
#include "storage/backup/discarded.hpp"
#include "storage/backup/room_backup.hpp"
#include "storage/db/data_folder.hpp"
#include "storage/maintenance.hpp"
#include "work/meter.hpp"

namespace pasch::storage {

struct Options {
    std::int64_t max_rooms = 100'000;
    std::int64_t max_bytes = std::int64_t{4096} << 20;
    bool only_reads = false;
    std::shared_ptr<work::Meter> meter = std::make_shared<work::Meter>();
    std::function<void(std::chrono::duration<double>)> on_commit{};  ///< Called on the storage thread.
    std::function<void(std::size_t)> on_moves_stored{};
};

/// Runs a function on the rooms' thread. It is called from the storage thread.
using Post = std::function<void(std::function<void()>)>;

/// The error's message is for the operator.
template <typename Value>
using ForOperator = std::function<void(const std::expected<Value, rooms::Error>&)>;

struct Listing {
    std::vector<RoomSummary> rooms{};
    rooms::Time made_at{};                   ///< For a backup.
    std::vector<DiscardedRoom> discarded{};  ///< Of the store's own folder.
};

class DateJumpDetector;
class Worker;
struct ServerRow;

/// The store of a data folder. One thread does the disk work of the rooms, a second reads the archive,
/// loads large rooms and works out leagues, and a third does the reading that takes long.
class SqliteStore : public rooms::Store, public rooms::Archive {
public:
    /// Throws with a message for the operator.
    SqliteStore(const std::filesystem::path& folder, const Options& options, Post post);

    /// Stores what is queued first.
    ~SqliteStore() override;

    void create(const rooms::RoomCode& code, rooms::Checkpoint checkpoint, rooms::Time now,
                rooms::WhenStored<void> done) override;
    void load(const rooms::RoomCode& code, rooms::Uptime now, rooms::WhenStored<rooms::StoredRoom> done) override;
    void save(rooms::RoomKey room, std::shared_ptr<const rooms::Writes> writes, rooms::Time now,
              rooms::WhenStored<void> done) override;
    void expire(rooms::Expiry expiry, rooms::WhenStored<bool> done) override;
    void find_alarms(const rooms::AlarmSearch& search, rooms::WhenStored<std::vector<rooms::Alarm>> done) override;
    rooms::Uptime uptime_at_start() const override;
    bool is_full() const override;

    void count_rooms(rooms::WhenStored<std::int64_t> done) override;
    void check_door(const rooms::RoomCode& code, std::string token, rooms::WhenStored<void> done) override;
    void is_member(std::string token, rooms::WhenStored<bool> done) override;
    void outline_game(const rooms::RoomCode& code, int game,
                      rooms::WhenStored<std::optional<rooms::GameOutline>> done) override;
    void load_record(const rooms::GameToRead& game, rooms::WhenStored<protocol::Record> done) override;
    void write_document(const rooms::GameToRead& game, rooms::Encode encode,
                        rooms::WhenStored<std::shared_ptr<rooms::Document>> done) override;
    void load_history(const rooms::RoomCode& code, std::optional<int> from,
                      rooms::WhenStored<rooms::History> done) override;
    void load_standings(const rooms::RoomCode& code, protocol::StandingsQuery query,
                        rooms::WhenStored<protocol::Standings> done) override;
    void load_form(const rooms::RoomCode& code, protocol::FormQuery query,
                   rooms::WhenStored<protocol::Form> done) override;
    void load_daily(const rooms::RoomCode& code, rooms::DailyQuery query,
                    rooms::WhenStored<std::optional<rooms::DailyReport>> done) override;
    void plan_paper(const rooms::RoomCode& code, rooms::PaperRequest request, rooms::Time now,
                    rooms::WhenStored<rooms::PaperVerdict> done) override;
    void write_results(const rooms::RoomCode& code, protocol::Language language,
                       rooms::WhenStored<std::string> done) override;
    void note_costs(const rooms::GameToRead& game, std::vector<std::optional<double>> costs,
                    rooms::WhenStored<void> done) override;
    void find_rooms(rooms::Search search, rooms::Moment now, rooms::WhenStored<rooms::RoomCards> done) override;

    // What the operator's orders need of the store. None of this changes a room that could be in memory.
    void list_rooms(std::filesystem::path file, RoomFilter filter, ForOperator<Listing> done);
    void locate(const rooms::RoomCode& code, ForOperator<RoomLocation> done);
    void bring_back(const RoomLocation& deleted, rooms::Time now, ForOperator<RoomLocation> done);
    void erase(const RoomLocation& room, ForOperator<RoomLocation> done);
    void plan_restore(std::filesystem::path backup, const rooms::RoomCode& code, rooms::Time now,
                      ForOperator<RestorePlan> done);
    void prepare_restore(RestorePlan plan, rooms::Time now, ForOperator<ReadyRoom> done);

    /// The private key for Web Push. It is kept with the subscriptions, which are useless without it.
    protocol::Bytes32 push_secret() const;

    bool has_met_damage() const;

    /// False while the disk hangs, and from a fault until a write has worked. Asking costs no disk access.
    bool is_healthy() const;

    const std::filesystem::path& folder() const { return folder_.path(); }

private:
    void catch_up_league(rooms::RoomKey room, rooms::WhenStored<void> done);
    Worker& reader_for(const rooms::GameToRead& game) const;

    DataFolder folder_;
    Options options_;
    std::unique_ptr<const ServerRow> server_row_;
    std::unique_ptr<DateJumpDetector> date_jumps_;
    std::shared_ptr<char> huge_documents_ = std::make_shared<char>();  ///< Its use count tells how many are open.
    int restores_so_far_ = 0;
    std::unique_ptr<Worker> worker_;
    std::unique_ptr<Worker> reader_;
    std::unique_ptr<Worker> slow_reader_;
};

}  // namespace pasch::storage
