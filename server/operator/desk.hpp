#pragma once

#include "net/event_loop.hpp"
#include "net/http/site.hpp"
#include "operator/orders.hpp"
#include "storage/backups.hpp"
#include "storage/sqlite_store.hpp"

namespace pasch {

/// Carries out the operator's orders within the running server, so that open rooms follow at once.
class Desk final : public net::Upkeep {
public:
    Desk(net::EventLoop& loop, storage::SqliteStore& store, storage::Backups& backups, rooms::Directory& directory,
         std::string public_url)
        : loop_(loop), store_(store), backups_(backups), directory_(directory), public_url_(std::move(public_url)) {}

    std::optional<protocol::Error> trouble() const override;
    std::optional<protocol::Time> latest_backup() const override;
    bool is_backup_failing() const override { return !backups_.status().failure.empty(); }
    void administer(std::string_view body, Caller caller, net::Respond respond) override;

private:
    void send_overview(const std::string& typed_code, net::Respond respond);
    void write_room(protocol::JsonWriter& json, const storage::RoomSummary& room) const;
    void back_up(net::Respond respond);
    void change_room(const Order& order, net::Respond respond);

    net::EventLoop& loop_;
    storage::SqliteStore& store_;
    storage::Backups& backups_;
    rooms::Directory& directory_;
    std::string public_url_;
    std::vector<net::Respond> waiting_for_backup_;
};

}  // namespace pasch
