#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rooms/directory.hpp"
#include "support/fake_clock.hpp"
#include "support/fake_notice_sender.hpp"
#include "support/fake_store.hpp"
#include "support/fake_tables.hpp"
#include "support/fake_thinker.hpp"
#include "support/random.hpp"

namespace pasch::tests {

/// The real rooms, on a simulated clock and store and with seeded chance.
class FakeServer {
public:
    explicit FakeServer(std::uint64_t seed, const rooms::Limits& limits = {})
        : entropy_(seed), thinker_(clock_, seed), limits_(limits) {
        start();
    }
    FakeServer(const FakeServer&) = delete;
    FakeServer& operator=(const FakeServer&) = delete;
    ~FakeServer() { crash(); }

    FakeClock& clock() { return clock_; }
    FakeTables& tables() { return tables_; }
    FakeThinker& thinker() { return thinker_; }
    FakeNoticeSender& notice_sender() { return notice_sender_; }
    FakeStore& store() { return store_; }
    const std::shared_ptr<work::Meter>& meter() const { return meter_; }
    rooms::Directory& directory() { return *directory_; }

    /// From now on a fault stops its room, as in the real server, and is noted here. Until then it fails the test.
    const std::vector<std::string>& expect_faults() { return faults_.emplace(); }

    /// Advances the stopwatch by which work is measured. It stands still otherwise.
    void work_for(work::Spent time) { worked_ += time; }

    /// Tells a connection whether the server that it knew is still running.
    int crashes() const { return crashes_; }

    rooms::RoomCode create_room(const rules::HouseRules& rules, const std::string& opener_token = "") {
        std::optional<rooms::RoomCode> code;
        directory().create({.rules = rules, .new_token = opener_token},
                           [&](const auto& created) { code = created.value(); });
        store_.finish_work();
        return code.value();
    }

    /// Lets time pass while the store and the services for notices keep up with their work.
    void pass(rooms::Duration duration) {
        const rooms::Time end = clock_.now() + duration;
        do {
            store_.finish_work();
        } while (notice_sender_.deliver() || clock_.ring_next(end));
    }

    /// Loses all but what the store has written.
    void crash() {
        store_.crash();
        thinker_.crash();
        notice_sender_.crash();
        directory_.reset();
        ++crashes_;
    }

    void restart_after(rooms::Duration downtime) {
        crash();
        clock_.skip(downtime);
        start();
    }

private:
    void start() {
        const auto on_fault = [this](rooms::RoomKey, const std::exception& fault) {
            if (!faults_) throw;
            faults_->emplace_back(fault.what());
        };
        rooms::Services services{store_, clock_, entropy_, tables_, thinker_, notice_sender_, on_fault, limits_};
        services.meter = meter_;
        directory_ = std::make_unique<rooms::Directory>(services);
        directory_->start_chores();
    }

    FakeClock clock_;
    work::Spent worked_{};
    std::shared_ptr<work::Meter> meter_ =
        std::make_shared<work::Meter>(work::Allowances{}, [this] { return clock_.now(); }, [this] { return worked_; });
    FakeStore store_;
    Random entropy_;
    FakeTables tables_{clock_};
    FakeThinker thinker_;
    FakeNoticeSender notice_sender_;
    rooms::Limits limits_;
    std::unique_ptr<rooms::Directory> directory_;
    std::optional<std::vector<std::string>> faults_;
    int crashes_ = 0;
};

}  // namespace pasch::tests
