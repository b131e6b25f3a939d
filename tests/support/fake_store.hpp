#pragma once

#include <deque>
#include <functional>
#include <map>
#include <span>
#include <vector>

#include "rooms/ports/store.hpp"

namespace pasch::tests {

/// A store in memory that works only when it is told to. A call takes two steps, one to take effect and one to be
/// answered, so that anything can happen in between. Writes that contradict the stored ones fail the test.
class FakeStore final : public rooms::Store {
public:
    enum class Disk : std::uint8_t {
        sound,
        failing,
        failing_after_write,  ///< A write lands, but is reported as failed.
        hanging,              ///< Nothing takes effect, and nothing is answered.
    };

    struct Games final : rooms::BackupGames {
        Games(std::vector<protocol::GameLog> logs, int finished_logs, std::shared_ptr<const rooms::BackupGames> twin)
            : games(std::move(logs)), finished(finished_logs), real(std::move(twin)) {}

        std::vector<protocol::GameLog> games;
        int finished;
        std::shared_ptr<const rooms::BackupGames> real;  ///< The same, for a real database.
    };

    struct RoomData {
        rooms::RoomCode code;
        rooms::Checkpoint checkpoint{};
        std::map<rooms::PlayerId, rooms::Person> people{};
        std::vector<protocol::GameLog> games{};
        std::vector<rooms::NumberedChat> chat{};
        std::optional<rooms::Uptime> alarm{};
        std::optional<rooms::Comeback> comeback{};
        std::vector<protocol::GameLog> discarded{};
        std::map<protocol::Day, protocol::Daily> days{};
        int finished_games = 0;
        bool has_unconfirmed_write = false;  ///< The room has not yet been told that its latest write landed.
    };

    void create(const rooms::RoomCode& code, rooms::Checkpoint checkpoint, rooms::Time now,
                rooms::WhenStored<void> done) override;
    void load(const rooms::RoomCode& code, rooms::Uptime now, rooms::WhenStored<rooms::StoredRoom> done) override;
    void save(rooms::RoomKey room, std::shared_ptr<const rooms::Writes> writes, rooms::Time now,
              rooms::WhenStored<void> done) override;
    void expire(rooms::Expiry expiry, rooms::WhenStored<bool> done) override;
    void find_alarms(const rooms::AlarmSearch& search, rooms::WhenStored<std::vector<rooms::Alarm>> done) override;
    rooms::Uptime uptime_at_start() const override { return uptime_; }
    bool is_full() const override { return is_full_; }

    /// False if there was nothing to do.
    bool step();
    void finish_work();

    /// Drops the calls that have not taken effect, and all answers.
    void crash();

    void set_disk(Disk disk) { disk_ = disk; }
    void set_full(bool is_full) { is_full_ = is_full; }

    RoomData& data_of(const rooms::RoomCode& code) { return rooms_.at(key_of(code).value()); }
    void erase(const rooms::RoomCode& code) { rooms_.erase(key_of(code).value()); }

    /// As a whole restore does, while the server is down.
    void put_back(const rooms::RoomCode& code, const rooms::Checkpoint& checkpoint,
                  std::span<const rooms::Person> people, std::shared_ptr<const rooms::BackupGames> games,
                  rooms::Time made_at);

    /// What loading the room would give now.
    rooms::Stored<rooms::StoredRoom> read(const rooms::RoomCode& code, rooms::Uptime now = {}) const;

    /// Expiry deletes nothing here.
    const rooms::Expiry& latest_expiry() const { return latest_expiry_; }

    /// Hears of each write that has landed.
    std::function<void(const rooms::Writes&)> on_write;

private:
    using Answer = std::function<void()>;
    using Call = std::function<Answer()>;

    rooms::Stored<rooms::RoomKey> key_of(const rooms::RoomCode& code) const;
    rooms::Stored<void> write(rooms::RoomKey room, const rooms::Writes& writes);

    std::map<rooms::RoomKey, RoomData> rooms_;
    rooms::RoomKey keys_so_far_ = 0;
    int restores_ = 0;
    std::deque<Call> calls_;
    Answer answer_;
    Disk disk_ = Disk::sound;
    bool is_full_ = false;
    rooms::Uptime uptime_{};
    rooms::Expiry latest_expiry_;
};

}  // namespace pasch::tests
