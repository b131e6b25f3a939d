#include "storage/sqlite_store.hpp"

#include <algorithm>

#include <sodium/randombytes.h>

#include "storage/backup/comebacks.hpp"
#include "storage/db/schema.hpp"
#include "storage/db/server_rows.hpp"
#include "storage/db/worker.hpp"
#include "storage/history/form_rows.hpp"
#include "storage/history/league_rows.hpp"
#include "storage/history/paper_plans.hpp"
#include "storage/history/result_rows.hpp"
#include "storage/history/spool.hpp"
#include "storage/history/standings_page.hpp"
#include "storage/rooms/daily_rows.hpp"
#include "storage/rooms/deleted_rooms.hpp"
#include "storage/rooms/room_cards.hpp"
#include "storage/rooms/room_rows.hpp"
#include "storage/rooms/upgrade_rooms.hpp"

namespace pasch::storage {
namespace {

using rooms::Stored;
using rooms::StoreFault;
using rooms::WhenStored;

enum class Access : std::uint8_t { reads, writes };

template <typename Value, typename Work>
class Call : public Job {
public:
    Call(Access access, Work work, WhenStored<Value> done)
        : access_(access), work_(std::move(work)), done_(std::move(done)) {}

    bool writes() const override { return access_ == Access::writes; }
    void run(Database& database) override { result_ = work_(database); }
    void fail(StoreFault fault) override { result_ = std::unexpected(fault); }
    void finish() override { done_(std::move(result_)); }

private:
    Access access_;
    Work work_;
    WhenStored<Value> done_;
    Stored<Value> result_ = std::unexpected(StoreFault::failed);
};

template <typename Value, typename Work>
std::unique_ptr<Job> call(Access access, WhenStored<Value> done, Work work) {
    return std::make_unique<Call<Value, Work>>(access, std::move(work), std::move(done));
}

/// Work that only reads may refuse by throwing, since a backup that cannot be read is no fault of the store's disk.
template <typename Value, typename Work>
std::unique_ptr<Job> operators_call(Access access, ForOperator<Value> done, Work work) {
    using Answer = std::expected<Value, rooms::Error>;
    WhenStored<Answer> explained = [done = std::move(done)](const Stored<Answer>& answer) {
        done(answer ? *answer : Answer(std::unexpect, explain(answer.error())));
    };
    return call(access, std::move(explained), [access, work = std::move(work)](Database& database) {
        try {
            return Stored<Answer>(std::in_place, work(database));
        } catch (const std::runtime_error& fault) {
            if (access == Access::writes) throw;
            return Stored<Answer>(std::in_place, rooms::refusal(rooms::ErrorCode::bad_message, fault.what()));
        }
    });
}

/// Makes the database ready for this run.
ServerRow prepare(const std::filesystem::path& file) {
    Database database(file);
    ServerRow row;
    randombytes_buf(row.push_secret.data(), row.push_secret.size());
    try {
        database.in_transaction([&] { note_comebacks_from_backup(database); });
        database.in_transaction([&] { row = load_server_row(database, row.push_secret); });
        database.in_transaction([&] { upgrade_rooms(database); });
        database.in_transaction([&] { follow_time_zone(database); });
        database.in_transaction([&] { rebuild_outdated_leagues(database); });
    } catch (const SQLite::Exception& fault) {
        // The sound rooms can play on, and the check at the start reports the damage.
        if (!is_corruption(fault)) throw std::runtime_error("Cannot write to the database: " + cause_of(fault, file));
    }
    return row;
}

/// A game of so many moves takes about a tenth of a second to read.
constexpr std::int64_t moves_of_long_game = 5000;

/// The document of a huge game takes megabytes of the disk until it is sent.
constexpr std::int64_t moves_of_huge_game = 20'000;
constexpr int most_huge_documents = 16;

Stored<protocol::Record> record_of(Database& database, const rooms::GameToRead& game) {
    Stored<std::optional<protocol::Record>> record = read_record(database, game.room, game.number);
    if (!record || !*record) return std::unexpected(StoreFault::not_found);
    return std::move(**record);
}

}  // namespace

SqliteStore::SqliteStore(const std::filesystem::path& folder, const Options& options, Post post)
    : folder_(folder),
      options_(options),
      server_row_(std::make_unique<ServerRow>(prepare(database_in(folder_.path())))),
      date_jumps_(std::make_unique<DateJumpDetector>()),
      worker_(std::make_unique<Worker>(database_in(folder_.path()), options, post)),
      reader_(std::make_unique<Worker>(database_in(folder_.path()), Options{.only_reads = true, .meter = options.meter},
                                       post)),
      slow_reader_(std::make_unique<Worker>(database_in(folder_.path()),
                                            Options{.only_reads = true, .meter = options.meter}, std::move(post))) {}

SqliteStore::~SqliteStore() = default;

void SqliteStore::create(const rooms::RoomCode& code, rooms::Checkpoint checkpoint, rooms::Time now,
                         WhenStored<void> done) {
    auto work = [this, code, checkpoint = std::move(checkpoint), now](Database& database) -> Stored<void> {
        if (worker_->check_size() || storage::count_rooms(database) >= options_.max_rooms)
            return std::unexpected(StoreFault::full);
        return create_room(database, code, checkpoint, now);
    };
    worker_->enqueue(call(Access::writes, std::move(done), std::move(work)));
}

/// A large room is read beside the writing thread, once that has stored all that came before. No save or expiry can
/// follow for a room that is being loaded, but the operator's restore can, and then the load begins again.
void SqliteStore::load(const rooms::RoomCode& code, rooms::Uptime now, WhenStored<rooms::StoredRoom> done) {
    auto read = [code, now](Database& database) { return load_room(database, code, now); };
    WhenStored<rooms::StoredRoom> unless_outdated = [this, code, now, done,
                                                     restores = restores_so_far_](Stored<rooms::StoredRoom> room) {
        restores == restores_so_far_ ? done(std::move(room)) : load(code, now, done);
    };
    WhenStored<rooms::StoredRoom> then = [this, read, unless_outdated = std::move(unless_outdated),
                                          done = std::move(done)](Stored<rooms::StoredRoom> room) {
        const bool is_large = !room && room.error() == StoreFault::busy;
        is_large ? reader_->enqueue(call(Access::reads, unless_outdated, read)) : done(std::move(room));
    };
    auto unless_large = [code, read](Database& database) {
        return is_slow_to_load(database, code) ? std::unexpected(StoreFault::busy) : read(database);
    };
    worker_->enqueue(call(Access::reads, std::move(then), std::move(unless_large)));
}

void SqliteStore::save(rooms::RoomKey room, std::shared_ptr<const rooms::Writes> writes, rooms::Time now,
                       WhenStored<void> done) {
    WhenStored<bool> then = [this, room, moves = writes->moves.size(), done = std::move(done)](Stored<bool> outdates) {
        if (outdates && options_.on_moves_stored) options_.on_moves_stored(moves);
        if (!outdates) {
            done(std::unexpected(outdates.error()));
        } else if (*outdates) {
            catch_up_league(room, done);
        } else {
            done({});
        }
    };
    auto work = [room, writes = std::move(writes), now](Database& database) -> Stored<bool> {
        if (const Stored<void> saved = save_room(database, room, *writes, now); !saved)
            return std::unexpected(saved.error());
        const bool touches_past =
            writes->replacement || !writes->people.empty() || !writes->results.empty() || !writes->paper.empty();
        return touches_past && is_league_outdated(database, room);
    };
    worker_->enqueue(call(Access::writes, std::move(then), std::move(work)));
}

/// A large league takes a tenth of a second to work out, so the writing thread gets only the rows that differ.
void SqliteStore::catch_up_league(rooms::RoomKey room, WhenStored<void> done) {
    WhenStored<LeagueUpdate> write = [this, room, done = std::move(done)](Stored<LeagueUpdate> planned) {
        if (!planned) {
            done(std::unexpected(planned.error()));
            return;
        }
        auto work = [room, update = std::move(*planned)](Database& database) {
            if (update.changes) update_league(database, room, update);
            return Stored<void>();
        };
        worker_->enqueue(call(Access::writes, done, std::move(work)));
    };
    auto plan = [room](Database& database) { return plan_league_update(database, room); };
    reader_->enqueue(call(Access::reads, std::move(write), std::move(plan)));
}

void SqliteStore::expire(rooms::Expiry expiry, WhenStored<bool> done) {
    auto work = [this, expiry = std::move(expiry)](Database& database) {
        return expire_rooms(database, expiry, date_jumps_->note(database, expiry.now));
    };
    worker_->enqueue(call(Access::writes, std::move(done), std::move(work)));
}

void SqliteStore::find_alarms(const rooms::AlarmSearch& search, WhenStored<std::vector<rooms::Alarm>> done) {
    auto work = [search](Database& database) { return storage::find_alarms(database, search); };
    worker_->enqueue(call(Access::writes, std::move(done), std::move(work)));
}

rooms::Uptime SqliteStore::uptime_at_start() const {
    return server_row_->uptime;
}

protocol::Bytes32 SqliteStore::push_secret() const {
    return server_row_->push_secret;
}

void SqliteStore::count_rooms(WhenStored<std::int64_t> done) {
    reader_->enqueue(call(Access::reads, std::move(done), &storage::count_rooms));
}

void SqliteStore::check_door(const rooms::RoomCode& code, std::string token, WhenStored<void> done) {
    auto work = [code, token = std::move(token)](Database& database) {
        return storage::check_door(database, code, token);
    };
    reader_->enqueue(call(Access::reads, std::move(done), std::move(work)));
}

void SqliteStore::is_member(std::string token, WhenStored<bool> done) {
    auto work = [token = std::move(token)](Database& database) { return is_member_anywhere(database, token); };
    reader_->enqueue(call(Access::reads, std::move(done), std::move(work)));
}

void SqliteStore::outline_game(const rooms::RoomCode& code, int game,
                               WhenStored<std::optional<rooms::GameOutline>> done) {
    auto work = [code, game](Database& database) { return read_outline(database, code, game); };
    reader_->enqueue(call(Access::reads, std::move(done), std::move(work)));
}

Worker& SqliteStore::reader_for(const rooms::GameToRead& game) const {
    return game.moves < moves_of_long_game ? *reader_ : *slow_reader_;
}

void SqliteStore::load_record(const rooms::GameToRead& game, WhenStored<protocol::Record> done) {
    auto work = [game](Database& database) { return record_of(database, game); };
    reader_for(game).enqueue(call(Access::reads, std::move(done), std::move(work)));
}

void SqliteStore::write_document(const rooms::GameToRead& game, rooms::Encode encode,
                                 WhenStored<std::shared_ptr<rooms::Document>> done) {
    auto work = [this, game,
                 encode = std::move(encode)](Database& database) -> Stored<std::shared_ptr<rooms::Document>> {
        const bool is_huge = game.moves >= moves_of_huge_game;
        if (is_huge && huge_documents_.use_count() > most_huge_documents) return std::unexpected(StoreFault::busy);
        const Stored<protocol::Record> record = record_of(database, game);
        if (!record) return std::unexpected(record.error());
        auto spool = std::make_shared<Spool>(folder(), is_huge ? huge_documents_ : nullptr);
        try {
            encode(*record, [&](std::string_view piece) { spool->append(piece); });
        } catch (const std::system_error&) {
            return std::unexpected(StoreFault::failed);
        }
        return spool;
    };
    reader_for(game).enqueue(call(Access::reads, std::move(done), std::move(work)));
}

void SqliteStore::load_history(const rooms::RoomCode& code, std::optional<int> from, WhenStored<rooms::History> done) {
    auto work = [code, from](Database& database) { return read_history(database, code, from); };
    reader_->enqueue(call(Access::reads, std::move(done), std::move(work)));
}

void SqliteStore::load_standings(const rooms::RoomCode& code, protocol::StandingsQuery query,
                                 WhenStored<protocol::Standings> done) {
    auto work = [code, query](Database& database) { return read_standings(database, code, query); };
    reader_->enqueue(call(Access::reads, std::move(done), std::move(work)));
}

void SqliteStore::load_form(const rooms::RoomCode& code, protocol::FormQuery query, WhenStored<protocol::Form> done) {
    auto work = [code, query](Database& database) { return read_form(database, code, query); };
    reader_->enqueue(call(Access::reads, std::move(done), std::move(work)));
}

void SqliteStore::load_daily(const rooms::RoomCode& code, rooms::DailyQuery query,
                             WhenStored<std::optional<rooms::DailyReport>> done) {
    auto work = [code, query = std::move(query)](Database& database) {
        return read_daily_report(database, code, query);
    };
    reader_->enqueue(call(Access::reads, std::move(done), std::move(work)));
}

void SqliteStore::plan_paper(const rooms::RoomCode& code, rooms::PaperRequest request, rooms::Time now,
                             WhenStored<rooms::PaperVerdict> done) {
    auto work = [code, request = std::move(request), now](Database& database) {
        return storage::plan_paper(database, code, request, now);
    };
    slow_reader_->enqueue(call(Access::reads, std::move(done), std::move(work)));
}

void SqliteStore::write_results(const rooms::RoomCode& code, protocol::Language language,
                                WhenStored<std::string> done) {
    auto work = [code, language](Database& database) { return storage::write_results(database, code, language); };
    slow_reader_->enqueue(call(Access::reads, std::move(done), std::move(work)));
}

void SqliteStore::note_costs(const rooms::GameToRead& game, std::vector<std::optional<double>> costs,
                             WhenStored<void> done) {
    auto work = [game, costs = std::move(costs)](Database& database) { return write_costs(database, game, costs); };
    worker_->enqueue(call(Access::writes, std::move(done), std::move(work)));
}

/// The search is repeated on the writing thread only if it has found a room to bring back.
void SqliteStore::find_rooms(rooms::Search search, rooms::Moment now, WhenStored<rooms::RoomCards> done) {
    if (search.restore) {
        done = [this, search, now, then = std::move(done)](Stored<rooms::RoomCards> cards) {
            const auto is_deleted = [](const Stored<protocol::RoomCard>& card) { return card && card->kept_until; };
            auto restore = [search, now](Database& database) { return storage::find_rooms(database, search, now); };
            const bool must_write = cards && std::ranges::any_of(*cards, is_deleted);
            must_write ? worker_->enqueue(call(Access::writes, then, std::move(restore))) : then(std::move(cards));
        };
    }
    auto work = [look = rooms::Search{std::move(search.seats)}, now](Database& database) {
        return storage::find_rooms(database, look, now);
    };
    reader_->enqueue(call(Access::reads, std::move(done), std::move(work)));
}

void SqliteStore::list_rooms(std::filesystem::path file, RoomFilter filter, ForOperator<Listing> done) {
    auto work = [this, file = std::move(file), filter = std::move(filter)](Database&) {
        Listing listing{.made_at = date_of_backup(open_to_read(file)), .discarded = discarded_rooms(folder())};
        storage::list_rooms(file, filter, [&](RoomSummary room) { listing.rooms.push_back(std::move(room)); });
        return listing;
    };
    slow_reader_->enqueue(operators_call(Access::reads, std::move(done), std::move(work)));
}

void SqliteStore::locate(const rooms::RoomCode& code, ForOperator<RoomLocation> done) {
    auto work = [code](Database& database) {
        const std::optional<RoomLocation> room = storage::locate(database, code);
        if (!room) throw std::runtime_error("There is no room " + code.text() + ".");
        return *room;
    };
    worker_->enqueue(operators_call(Access::reads, std::move(done), std::move(work)));
}

void SqliteStore::bring_back(const RoomLocation& deleted, rooms::Time now, ForOperator<RoomLocation> done) {
    auto work = [deleted, now](Database& database) {
        restore_room(database, deleted.key, now);
        return deleted;
    };
    worker_->enqueue(operators_call(Access::writes, std::move(done), std::move(work)));
}

void SqliteStore::erase(const RoomLocation& room, ForOperator<RoomLocation> done) {
    auto work = [room](Database& database) {
        erase_room(database, room.key);
        return room;
    };
    worker_->enqueue(operators_call(Access::writes, std::move(done), std::move(work)));
}

/// The backup is read on the slow reader's thread, so that no move waits for a slow or sleeping disk.
void SqliteStore::plan_restore(std::filesystem::path backup, const rooms::RoomCode& code, rooms::Time now,
                               ForOperator<RestorePlan> done) {
    auto work = [backup = std::move(backup), code, now](Database& database) {
        return storage::plan_restore(database, backup, code, now);
    };
    slow_reader_->enqueue(operators_call(Access::reads, std::move(done), std::move(work)));
}

void SqliteStore::prepare_restore(RestorePlan plan, rooms::Time now, ForOperator<ReadyRoom> done) {
    ++restores_so_far_;
    auto work = [plan = std::move(plan), now](Database& database) {
        return storage::prepare_restore(database, plan, now);
    };
    worker_->enqueue(operators_call(Access::writes, std::move(done), std::move(work)));
}

bool SqliteStore::has_met_damage() const {
    return worker_->has_met_corruption() || reader_->has_met_corruption() || slow_reader_->has_met_corruption();
}

bool SqliteStore::is_full() const {
    return worker_->is_full();
}

bool SqliteStore::is_healthy() const {
    return worker_->is_healthy();
}

}  // namespace pasch::storage
