// The way of a change: into the store, and then to the clients.

#include "rooms/coaching.hpp"
#include "rooms/room.hpp"
#include "rooms/views.hpp"

namespace pasch::rooms {
namespace {

constexpr Duration retry_interval = std::chrono::seconds(1);

void add_writes(Writes& writes, const Change& change, const Table& table) {
    if (change.checkpoint) writes.checkpoint = static_cast<const Checkpoint&>(table);
    if (std::holds_alternative<protocol::Started>(change.event)) writes.started_games.push_back(table.match->setup());
    if (const auto* const line = std::get_if<protocol::ChatLine>(&change.event)) {
        writes.chat.push_back({table.chat_lines_so_far, *line});
    }
    if (const auto* const moved = std::get_if<protocol::Moved>(&change.event)) {
        writes.moves.push_back({table.games_so_far, moved->move});
        if (table.phase() == Phase::finished) writes.finished_games.push_back(table.games_so_far);
    }
}

}  // namespace

void Room::publish(Change change) {
    const Time now = services_.clock.now();
    switch_turn_clock(change);
    if (change.turn) turn_changed_ = now;
    if (change.passes_host || std::holds_alternative<protocol::HostChanged>(change.event))
        host_seen_ = host_needed_since_ = now;
    if (std::holds_alternative<protocol::Moved>(change.event)) host_needed_since_ = now;
    keep_table_ready(table_, services_.tables);

    add_writes(outbox_.writes(), change, table_);
    outbox_.post({share(protocol::encode_update(++rev_, change.event, parts_touched_by(change, table_)))});

    if (change.unseated != PlayerId::nobody) {
        for (const Client* client : audience_.clients_of(change.unseated)) {
            welcome(*audience_.find(*client), PlayerId::nobody, {});
        }
    }
    if (change.passes_host) {
        outbox_.post({share(protocol::encode_update(++rev_, protocol::HostChanged{table_.host}, {}))});
    }
}

void Room::save() {
    stall_due_ = services_.clock.now() + stall_limit;
    services_.store.save(key_, outbox_.saving(), services_.clock.date(),
                         [self = shared_from_this()](Stored<void> result) { self->on_saved(result); });
}

void Room::on_saved(Stored<void> result) {
    stall_due_.reset();
    if (result ? outbox_.saving()->deletes_room : result.error() == StoreFault::not_found) {
        close({ErrorCode::room_not_found, "This room has been deleted."});
    } else if (result) {
        outbox_.end_save();
        set_storage_ok(true);
    } else if (result.error() == StoreFault::damaged) {
        close(explain(StoreFault::damaged));
    } else {
        retry_due_ = services_.clock.now() + retry_interval;
        set_storage_ok(false);
    }
    settle();
}

void Room::set_storage_ok(bool ok) {
    if (storage_ok_ == ok) return;
    storage_ok_ = ok;
    const SharedText notice = share(protocol::encode_storage(ok));
    for (Client* client : audience_.clients())
        client->send(notice);

    // Nobody could come back meanwhile, so the host's grace begins anew.
    host_seen_ = services_.clock.now();
    Change change{.event = protocol::ClockSwitched{}};
    switch_turn_clock(change);
    if (change.turn) publish(std::move(change));
}

void Room::close(const Error& reason) {
    closed_ = true;
    const SharedText notice = share(protocol::encode_error(reason, std::nullopt));
    for (Client* client : audience_.clients()) {
        client->send(notice);
        dismiss(*client, name_of(reason.code));
    }
    timer_->set(std::nullopt);
    on_done_();
}

}  // namespace pasch::rooms
