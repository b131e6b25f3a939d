#include "rooms/parts/saver.hpp"

#include "protocol/wire/messages.hpp"

namespace pasch::rooms {
namespace {

constexpr Duration retry_interval = std::chrono::seconds(1);

}  // namespace

void Saver::save_new_writes() {
    room().outbox.writes().operator_edits = room().state.operator_edits;
    if (room().outbox.begin_save()) save();
}

void Saver::act() {
    if (retry_due_) {
        retry_due_.reset();
        save();
    } else {
        stall_due_.reset();
        set_can_store(false);
    }
}

void Saver::save() {
    stall_due_ = room().now() + stall_limit;
    const Services& services = room().services;
    services.store.save(key_, room().outbox.saving(), services.clock.date(),
                        room().reentering([this](Stored<void> result) { on_saved(result); }));
}

void Saver::on_saved(Stored<void> result) {
    stall_due_.reset();
    const Writes& writes = *room().outbox.saving();
    if (result ? writes.ends_link() : result.error() == StoreFault::not_found) {
        const char* const reason = writes.new_code ? "This room has a new link." : "This room has been deleted.";
        room().close({ErrorCode::room_not_found, reason});
    } else if (result) {
        room().outbox.end_save();
        set_can_store(true);
    } else if (result.error() == StoreFault::damaged || result.error() == StoreFault::outdated) {
        room().close(explain(result.error()));
    } else {
        retry_due_ = room().now() + retry_interval;
        set_can_store(false);
    }
}

void Saver::set_can_store(bool can_store) {
    if (room().can_store == can_store) return;
    room().can_store = can_store;
    const SharedText notice = share(protocol::encode_storage(can_store));
    for (Client* client : room().audience.clients())
        client->send(notice);
    on_switched_();
}

}  // namespace pasch::rooms
