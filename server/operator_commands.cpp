#include "operator_commands.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/resource.h>

#include "net/http/health_check.hpp"
#include "protocol/wire/text.hpp"
#include "storage/maintenance.hpp"

namespace pasch {
namespace {

/// Names are cleaned again, because a restored database may come from anywhere.
std::string players_of(const storage::RoomSummary& room) {
    constexpr std::size_t most_names = 6;
    if (!room.names) return "(damaged)";
    std::vector<std::string> shown;
    for (const std::string& name : std::span(*room.names).first(std::min(room.names->size(), most_names))) {
        shown.push_back(protocol::clean_name(name).value_or("?"));
    }
    if (room.names->size() > most_names) shown.push_back(fmt::format("and {} more", room.names->size() - most_names));
    return fmt::format("{}", fmt::join(shown, ", "));
}

protocol::RoomCode room_in(const Config& config) {
    const auto code = protocol::RoomCode::parse(config.argument);
    if (!code) throw std::runtime_error(fmt::format("'{}' is no room code.", config.argument));
    return *code;
}

}  // namespace

void back_up(const Config& config) {
    constexpr int lowest_priority = 19;
    setpriority(PRIO_PROCESS, 0, lowest_priority);
    const storage::Contents contents = storage::back_up(config.data_dir, config.argument, config.force);
    fmt::print("Saved to {}. Rooms: {}, games: {}.\n", config.argument, contents.rooms, contents.games);
}

void restore(const Config& config) {
    const auto [contents, set_aside] = storage::restore(config.argument, config.data_dir, config.force);
    fmt::print("Restored into {}. Rooms: {}, games: {}.\n", config.data_dir.string(), contents.rooms, contents.games);
    if (set_aside) fmt::print("The database that was there is now {}.\n", set_aside->string());
    if (!contents.damaged_rooms.empty()) {
        fmt::print(stderr, "These rooms are damaged in the backup and will not open: {}\n",
                   fmt::join(contents.damaged_rooms, " "));
    }
}

void list_rooms(const Config& config) {
    std::string table = fmt::format("{:9}  {:16}  {:>5}  {}\n", "ROOM", "LAST USED (UTC)", "GAMES", "PLAYERS");
    storage::list_rooms(config.data_dir, [&](const storage::RoomSummary& room) {
        const auto code = protocol::RoomCode::parse(room.code);
        const std::tm last_used = fmt::gmtime(std::chrono::system_clock::to_time_t(room.last_used));
        table += fmt::format("{:9}  {:%Y-%m-%d %H:%M}  {:5}  {}\n", code ? code->text() : "?", last_used, room.games,
                             (room.is_deleted ? "(deleted) " : "") + players_of(room));
    });
    fmt::print("{}", table);
}

void delete_room(const Config& config) {
    const protocol::RoomCode code = room_in(config);
    storage::erase_room(config.data_dir, code);
    fmt::print("Room {} is deleted.\n", code.text());
}

void restore_room(const Config& config) {
    const protocol::RoomCode code = room_in(config);
    const auto now = std::chrono::time_point_cast<protocol::Duration>(std::chrono::system_clock::now());
    storage::restore_room(config.data_dir, code, now);
    fmt::print("Room {} is back.\n", code.text());
}

void make_owner(const Config& config) {
    const protocol::RoomCode code = room_in(config);
    const auto person = protocol::clean_name(config.person);
    if (!person) throw std::runtime_error(fmt::format("The name {}.", person.error()));
    storage::appoint_owner(config.data_dir, code, *person);
    fmt::print("{} owns room {}. If it is open somewhere, that takes effect with the next knock, move or chat line.\n",
               *person, code.text());
}

void check_health(const Config& config) {
    if (const auto health = net::check_health(config.endpoint); !health) throw std::runtime_error(health.error());
    fmt::print("The server is healthy.\n");
}

}  // namespace pasch
