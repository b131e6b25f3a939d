#include "support/fake_store.hpp"

#include <algorithm>
#include <utility>

#include "support/expect.hpp"

namespace pasch::tests {
namespace {

using namespace rooms;

template <typename Item>
void append_once(std::vector<Item>& items, std::int64_t index, const Item& item) {
    expect(index >= 0 && index <= std::ssize(items), "writes leave no gap");
    if (index == std::ssize(items)) items.push_back(item);
    expect(items[index] == item, "what is stored is never written differently");
}

// NOLINTNEXTLINE(misc-no-recursion)
void add(FakeStore::RoomData& data, const Writes& writes) {
    if (writes.replacement) {
        if (writes.checkpoint == data.checkpoint) return;
        add(data, *writes.replacement->earlier);
        const auto& backup = dynamic_cast<const FakeStore::Games&>(*writes.replacement->games);
        std::ranges::move(std::exchange(data.games, backup.games), std::back_inserter(data.discarded));
        data.finished_games = backup.finished;
    }
    if (writes.ends_comeback) data.comeback.reset();
    if (writes.checkpoint) data.checkpoint = *writes.checkpoint;
    for (const auto& [id, person] : writes.people) {
        data.people.erase(id);
        if (person) data.people.emplace(id, *person);
    }
    if (writes.alarm) data.alarm = writes.alarm->due;
    for (const protocol::GameSetup& setup : writes.setups) {
        if (setup.number > std::ssize(data.games)) data.games.push_back({setup});
        protocol::GameSetup& stored = data.games.at(setup.number - 1).setup;
        stored.later_seeds = setup.later_seeds;
        // A save that is repeated has the setups from before a latecomer too.
        stored.players.resize(setup.seats_at_start());
        stored.players.insert(stored.players.end(), setup.players.begin() + setup.seats_at_start(),
                              setup.players.end());
        expect(stored == setup, "a game is started only once");
    }
    for (const auto& [number, move, position] : writes.moves) {
        protocol::GameLog& game = data.games.at(number - 1);
        append_once(game.moves, position, move);
    }
    for (const protocol::Result& result : writes.results) {
        expect(result.number <= data.finished_games + 1, "every game is reported as finished");
        data.finished_games = std::max(data.finished_games, result.number);
        // A later correction in the same save has a result of its own.
        if (&result != &*std::ranges::find(writes.results.rbegin(), writes.results.rend(), result.number,
                                           &protocol::Result::number))
            continue;
        protocol::Record record{data.games.at(result.number - 1)};
        for (const protocol::Placing& placing : result.placings)
            record.hints[placing.player.id] = placing.hints;
        expect(past_game_of(record) == protocol::PastGame(result), "a result is that of the stored moves");
    }
    for (const protocol::Daily& written : writes.daily) {
        std::vector<protocol::DailyAttempt> attempts = std::exchange(data.days[written.day], written).attempts;
        std::erase_if(attempts,
                      [&](const protocol::DailyAttempt& each) { return written.attempt_of(each.player) != nullptr; });
        std::ranges::copy(attempts, std::back_inserter(data.days[written.day].attempts));
        std::ranges::sort(data.days[written.day].attempts, {}, &protocol::DailyAttempt::player);
    }
    for (const NumberedChat& line : writes.chat)
        append_once(data.chat, line.number - 1, line);
}

}  // namespace

void FakeStore::create(const RoomCode& code, Checkpoint checkpoint, Time, WhenStored<void> done) {
    calls_.emplace_back([=, this]() -> Answer {
        if (disk_ != Disk::sound) return [done] { done(std::unexpected(StoreFault::failed)); };
        if (key_of(code)) return [done] { done(std::unexpected(StoreFault::code_taken)); };
        rooms_.emplace(++keys_so_far_, RoomData{code, checkpoint});
        return [done] { done({}); };
    });
}

void FakeStore::load(const RoomCode& code, Uptime now, WhenStored<StoredRoom> done) {
    calls_.emplace_back([=, this]() -> Answer {
        if (disk_ == Disk::failing) return [done] { done(std::unexpected(StoreFault::failed)); };
        return [done, stored = read(code, now)] { done(stored); };
    });
}

void FakeStore::save(RoomKey room, std::shared_ptr<const Writes> writes, Time, WhenStored<void> done) {
    calls_.emplace_back([=, this]() -> Answer {
        return [this, room, done, result = write(room, *writes)] {
            if (result && rooms_.contains(room)) rooms_.at(room).has_unconfirmed_write = false;
            done(result);
        };
    });
}

void FakeStore::expire(Expiry expiry, WhenStored<bool> done) {
    latest_expiry_ = std::move(expiry);
    calls_.emplace_back([done]() -> Answer { return [done] { done(false); }; });
}

void FakeStore::find_alarms(const AlarmSearch& search, WhenStored<std::vector<Alarm>> done) {
    calls_.emplace_back([=, this]() -> Answer {
        if (disk_ != Disk::sound) return [done] { done(std::unexpected(StoreFault::failed)); };
        const auto order = [](const Alarm& alarm) { return std::pair(alarm.due, alarm.key); };
        std::vector<Alarm> alarms;
        for (const auto& [key, data] : rooms_) {
            if (!data.alarm) continue;
            uptime_ = std::max(uptime_, search.now);
            const Alarm alarm{*data.alarm, key, data.code};
            if (!search.after || order(alarm) > order(*search.after)) alarms.push_back(alarm);
        }
        std::ranges::sort(alarms, {}, order);
        if (std::ssize(alarms) > search.most) alarms.erase(alarms.begin() + search.most, alarms.end());
        return [done, alarms] { done(alarms); };
    });
}

bool FakeStore::step() {
    if (disk_ == Disk::hanging) return false;
    if (answer_) {
        std::exchange(answer_, nullptr)();
        return true;
    }
    if (calls_.empty()) return false;
    answer_ = calls_.front()();
    calls_.pop_front();
    return true;
}

void FakeStore::finish_work() {
    while (step()) {
    }
}

void FakeStore::crash() {
    calls_.clear();
    answer_ = nullptr;
    for (auto& [key, data] : rooms_)
        data.has_unconfirmed_write = false;
}

void FakeStore::put_back(const RoomCode& code, const Checkpoint& checkpoint, std::span<const Person> people,
                         std::shared_ptr<const BackupGames> games, Time made_at) {
    Writes writes{.replacement = {{std::make_shared<Writes>(), std::move(games)}}, .checkpoint = checkpoint};
    writes.checkpoint->lobby.restored = {made_at - Duration(++restores_),
                                         made_at};  // So that it differs from the last.
    for (const Person& person : people)
        writes.people[person.id] = person;
    add(data_of(code), writes);
    if (on_write) on_write(writes);
    data_of(code).comeback = {made_at};
}

Stored<StoredRoom> FakeStore::read(const RoomCode& code, Uptime now) const {
    const Stored<RoomKey> key = key_of(code);
    if (!key) return std::unexpected(key.error());
    const RoomData& data = rooms_.at(*key);

    StoredRoom stored{.key = *key, .checkpoint = data.checkpoint, .alarm = data.alarm};
    stored.comeback = data.comeback;
    if (!data.days.empty()) stored.daily = data.days.rbegin()->second;
    for (const auto& [id, person] : data.people)
        stored.people.push_back(person);
    if (const auto& notes = data.checkpoint.match)
        stored.match = Match::restore(data.games.at(data.checkpoint.lobby.games_so_far - 1), *notes, now);
    const auto lines = std::min<std::ptrdiff_t>(std::ssize(data.chat), protocol::chat_lines_kept);
    stored.chat.assign(data.chat.end() - lines, data.chat.end());
    return stored;
}

Stored<RoomKey> FakeStore::key_of(const RoomCode& code) const {
    for (const auto& [key, data] : rooms_) {
        if (data.code == code) return key;
    }
    return std::unexpected(StoreFault::not_found);
}

Stored<void> FakeStore::write(RoomKey room, const Writes& writes) {
    if (disk_ == Disk::failing) return std::unexpected(StoreFault::failed);
    const auto found = rooms_.find(room);
    if (found == rooms_.end()) return std::unexpected(StoreFault::not_found);

    add(found->second, writes);
    if (writes.alarm) uptime_ = std::max(uptime_, writes.alarm->now);
    found->second.has_unconfirmed_write = true;
    if (on_write) on_write(writes);
    if (writes.ending) rooms_.erase(found);
    if (disk_ == Disk::failing_after_write) return std::unexpected(StoreFault::failed);
    return {};
}

}  // namespace pasch::tests
