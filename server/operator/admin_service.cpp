#include "operator/admin_service.hpp"

#include <fmt/format.h>

#include "protocol/wire/json_reader.hpp"
#include "protocol/wire/json_writer.hpp"

namespace pasch {
namespace {

using protocol::ErrorCode;

constexpr int rooms_in_list = 200;

net::HttpResponse response_to(Answer answer) {
    return answer ? net::HttpResponse{.body = std::move(*answer)} : net::failure(answer.error());
}

protocol::ListedBackup listed_as(const storage::BackupFile& backup) {
    return {backup.path.filename().string(), backup.made, static_cast<std::int64_t>(backup.bytes)};
}

storage::RoomFilter filter_of(const Order& order) {
    return {protocol::RoomCode::tidy(order.code), rooms_in_list};
}

}  // namespace

std::optional<protocol::Error> AdminService::trouble() const {
    if (!engine_.store.is_healthy()) return explain(rooms::StoreFault::failed);
    if (!engine_.store.has_met_damage() && !backups_.has_met_damage()) return std::nullopt;
    return protocol::Error{ErrorCode::storage_failed,
                           fmt::format("The database has a damaged page. {}", storage::how_to_mend)};
}

std::optional<protocol::Time> AdminService::latest_backup() const {
    const std::vector<storage::BackupFile> files = backups_.status().files;
    return files.empty() ? std::nullopt : std::optional(files.front().made);
}

void AdminService::administer(std::string_view body, Caller caller, net::Respond respond) {
    auto order = protocol::decode<Order>(body);
    if (!order) {
        respond(net::failure({ErrorCode::bad_message, order.error()}));
        return;
    }
    if (caller == Caller::page && !order->from.empty()) order->from = backup_called(order->from);

    switch (order->action) {
        case Action::overview: send_overview(*order, std::move(respond)); break;
        case Action::backup_tables: send_backup_tables(*order, std::move(respond)); break;
        case Action::back_up: back_up(std::move(respond)); break;
        default:
            carry_out(engine_, *order,
                      [respond = std::move(respond)](Answer answer) { respond(response_to(std::move(answer))); });
    }
}

/// The page may name only the server's own backups, so any folder in the name is dropped.
std::filesystem::path AdminService::backup_called(const std::string& name) const {
    const std::filesystem::path file = std::filesystem::path(name).filename();
    return (name.starts_with("table-") ? storage::discarded_in(engine_.store.folder()) : backups_.folder()) / file;
}

void AdminService::send_overview(const Order& order, net::Respond respond) {
    auto send = [this, respond = std::move(respond)](const std::expected<storage::Listing, protocol::Error>& listed) {
        const storage::Listing listing = listed.value_or(storage::Listing{});
        const storage::Backups::Status backups = backups_.status();
        const std::optional<protocol::Error> problem = listed ? trouble() : trouble().value_or(listed.error());
        protocol::Overview overview{list_of(listing.rooms, /*are_present=*/true)};
        overview.version = PASCH_VERSION;
        overview.session = session_;
        overview.public_url = public_url_;
        overview.trouble = problem ? problem->message : "";
        overview.backup_failure = backups.failure;
        for (const storage::BackupFile& backup : backups.files)
            overview.backups.push_back(listed_as(backup));
        for (const storage::DiscardedRoom& discarded : listing.discarded)
            overview.discarded.push_back({listed_as(discarded), discarded.room});
        for (const auto& [service, answer] : engine_.sender.last_answers())
            overview.last_answers.push_back(answer);
        respond({.body = encode(overview)});
    };
    engine_.store.list_rooms(storage::database_in(engine_.store.folder()), filter_of(order), std::move(send));
}

void AdminService::send_backup_tables(const Order& order, net::Respond respond) {
    auto send = [this, respond = std::move(respond)](const std::expected<storage::Listing, protocol::Error>& listed) {
        if (!listed) {
            respond(net::failure(listed.error()));
            return;
        }
        respond(
            {.body = encode(protocol::BackupRooms{list_of(listed->rooms, /*are_present=*/false), listed->made_at})});
    };
    engine_.store.list_rooms(order.from, filter_of(order), std::move(send));
}

protocol::RoomList AdminService::list_of(const std::vector<storage::RoomSummary>& rooms, bool are_present) const {
    protocol::RoomList list{.has_more = std::ssize(rooms) == rooms_in_list};
    for (const storage::RoomSummary& room : rooms) {
        list.rooms.push_back(
            {room.code, room.key, room.name, room.last_used, room.games, room.is_deleted, room.is_damaged});
        const auto code = protocol::RoomCode::parse(room.code);
        const std::shared_ptr<rooms::Room> open = code ? engine_.directory.find(*code) : nullptr;
        for (const rooms::Person& person : room.people) {
            auto& listed = list.rooms.back().people.emplace_back(person.name.text(), person.role == rooms::Role::owner);
            if (are_present) listed.online = open && open->current().connected.contains(person.id);
        }
    }
    return list;
}

/// The callbacks own connections, so they wait on the network thread and do not go to the backups' thread.
void AdminService::back_up(net::Respond respond) {
    waiting_for_backup_.push_back(std::move(respond));
    if (waiting_for_backup_.size() > 1) return;
    backups_.make_now([this, &loop = engine_.loop](const std::expected<void, std::string>& made) {
        loop.post([this, made] {
            for (const net::Respond& waiting : std::exchange(waiting_for_backup_, {}))
                waiting(response_to(made ? Answer("{}") : protocol::refusal(ErrorCode::bad_message, made.error())));
        });
    });
}

}  // namespace pasch
