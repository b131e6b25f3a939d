#include "operator/commands.hpp"

#include <csignal>

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include "operator/address_file.hpp"
#include "operator/made_password.hpp"
#include "operator/orders.hpp"
#include "protocol/http_client/client.hpp"
#include "protocol/wire/json_reader.hpp"
#include "protocol/wire/json_writer.hpp"
#include "protocol/wire/text.hpp"
#include "rooms/club/tokens.hpp"
#include "storage/db/schema.hpp"
#include "storage/maintenance.hpp"

namespace pasch {
namespace {

/// From this call on, a signal to stop only sets the flag, so that a half-written file is removed.
const std::atomic<bool>& cancelled_by_signal() {
    static std::atomic<bool> is_cancelled = false;
    for (const int signal : {SIGINT, SIGTERM, SIGHUP})
        std::ignore = std::signal(signal, [](int) { is_cancelled = true; });
    return is_cancelled;
}

/// Names are cleaned again, because a restored database may come from anywhere.
std::string players_of(const storage::RoomSummary& room) {
    constexpr std::size_t most_names = 6;
    if (room.is_damaged) return "(damaged)";
    const std::span all(room.people);
    std::vector<std::string> shown;
    for (const rooms::Person& person : all.first(std::min(all.size(), most_names)))
        shown.push_back(protocol::clean_name(person.name.text()).value_or("?"));
    if (all.size() > most_names) shown.push_back(fmt::format("and {} more", all.size() - most_names));
    return fmt::format("{}", fmt::join(shown, ", "));
}

void report_damage(const storage::Contents& contents) {
    const auto list = [](std::string_view what, const std::vector<std::string>& codes) {
        if (!codes.empty()) fmt::print(stderr, "{}: {}\n", what, fmt::join(codes, " "));
    };
    if (contents.was_damaged) fmt::print(stderr, "The original is damaged, so only its sound rooms were copied.\n");
    list("These are left out; `restore-room CODE --from FILE` takes each from an earlier backup", contents.left_out);
    list("These may have lost some of their people, chat or results", contents.incomplete);
    list("These rooms are damaged in the backup and will not open", contents.damaged_rooms);
}

http_client::Result ask_local_server(const net::Endpoint& endpoint, std::string path, std::string body,
                                     std::chrono::seconds time_limit) {
    std::string host = endpoint.host.value_or(net::Address{}).text();
    if (host == "::" || host == "0.0.0.0") host = "127.0.0.1";
    const http_client::Origin origin{.is_https = false, .host = host, .port = endpoint.port};
    return http_client::fetch({.target = {origin, std::move(path)}, .body = std::move(body), .time_limit = time_limit});
}

std::string have_server_carry_out(const std::filesystem::path& folder, Order order) {
    const ServerAddress server = AddressFile::read(folder).value_or(ServerAddress{});
    order.key = server.key;
    const auto answer = server.key.empty() ? std::unexpected(http_client::Failure{})
                                           : ask_local_server(server.endpoint, server.base_path + "/api/admin",
                                                              encode(order), std::chrono::seconds(30));
    // In another container, that port may be closed or belong to another server.
    if (answer ? answer->status == 403 || answer->status == 404 : !answer.error().was_connected) {
        throw std::runtime_error(fmt::format(
            "The data folder {} is in use by a server that cannot be reached from here. Run the command where that "
            "server runs (with Docker: `docker compose exec`), or stop it.",
            folder.string()));
    }
    if (answer && answer->status == 200) return answer->body;

    const auto failure = protocol::decode<protocol::Error>(answer ? answer->body : "");
    throw std::runtime_error(failure ? failure->message
                                     : "The server has not answered. Its log says whether it did as asked.");
}

std::string carry_out_alone(const Config& config, const Order& order) {
    storage::open_to_read(storage::existing_database(config.data_dir));
    spdlog::set_level(std::max(spdlog::get_level(), spdlog::level::warn));
    std::optional<Answer> answer;
    Engine engine(config);
    carry_out(engine, order, [&](Answer given) { answer = std::move(given); });
    engine.loop.run_until([&] { return answer.has_value(); }, std::chrono::hours(1));
    if (answer && *answer) return **answer;
    throw std::runtime_error(answer ? answer->error().message : "The disk does not answer.");
}

protocol::OrderDone carry_out(const Config& config, Order order) {
    order.code = config.argument;
    const std::string answer = storage::is_in_use(config.data_dir) ? have_server_carry_out(config.data_dir, order)
                                                                   : carry_out_alone(config, order);
    return protocol::decode<protocol::OrderDone>(answer).value_or(protocol::OrderDone{order.code});
}

}  // namespace

void back_up(const Config& config) {
    constexpr int lowest_priority = 19;
    setpriority(PRIO_PROCESS, 0, lowest_priority);
    const storage::Contents contents =
        storage::back_up(config.data_dir, {config.argument, config.force}, cancelled_by_signal());
    fmt::print("Saved to {}. Rooms: {}, games: {}.\n", config.argument, contents.rooms, contents.games);
    report_damage(contents);
}

void restore(const Config& config) {
    const auto [contents, with_access_of_backup, set_aside] =
        storage::restore(config.argument, config.data_dir, config.force, cancelled_by_signal());
    fmt::print("Restored into {}. Rooms: {}, games: {}.\n", config.data_dir.string(), contents.rooms, contents.games);
    if (set_aside) fmt::print("The database that was there is now {}.\n", set_aside->string());
    if (!with_access_of_backup.empty()) {
        fmt::print(
            "No present link, devices, owners or bars could be read for some rooms. Access is as it was in the backup "
            "for: {}\n",
            fmt::join(with_access_of_backup, " "));
    }
    report_damage(contents);
}

void list_rooms(const Config& config) {
    std::string table =
        fmt::format("{:9}  {:>6}  {:16}  {:>5}  {}\n", "ROOM", "NUMBER", "LAST USED (UTC)", "GAMES", "PLAYERS");
    storage::list_rooms(storage::existing_database(config.data_dir), {}, [&](const storage::RoomSummary& room) {
        const auto code = protocol::RoomCode::parse(room.code);
        const std::tm last_used = fmt::gmtime(std::chrono::system_clock::to_time_t(room.last_used));
        table += fmt::format("{:9}  {:6}  {:%Y-%m-%d %H:%M}  {:5}  {}\n", code ? code->text() : "?", room.key,
                             last_used, room.games, (room.is_deleted ? "(deleted) " : "") + players_of(room));
    });
    fmt::print("{}", table);
}

void delete_room(const Config& config) {
    fmt::print("Room {} is deleted.\n", carry_out(config, {Action::delete_room}).code);
}

void restore_room(const Config& config) {
    const std::string from = config.source.empty() ? "" : std::filesystem::absolute(config.source).string();
    const protocol::OrderDone report =
        carry_out(config, {.action = Action::restore_room, .from = from, .force = config.force});
    fmt::print("Room {} is back.\n", report.code);
    if (!report.kept_access) {
        fmt::print("The room was gone, or its people could not be read. Access is as it was in the backup.\n");
    }
    if (!report.discarded) return;
    fmt::print("What it replaced is kept for 30 days. To undo this, restore from {}\n",
               (storage::discarded_in(std::filesystem::absolute(config.data_dir)) / *report.discarded).string());
}

void make_owner(const Config& config) {
    const std::string code = carry_out(config, {.action = Action::make_owner, .who = config.person}).code;
    fmt::print("{} owns room {}.\n", protocol::clean_name(config.person).value_or(""), code);
}

void confirm_device(const Config& config) {
    const std::string code = carry_out(config, {.action = Action::confirm_device, .who = config.person}).code;
    fmt::print("That device in room {} is confirmed.\n", code);
}

void print_owner_link(const Config& config) {
    SystemEntropy entropy;
    const std::string token = rooms::draw_token(entropy);
    const std::string code =
        carry_out(config, {.action = Action::make_owner, .who = config.person, .token = token}).code;
    std::string url = config.site.public_url;
    if (url.empty()) url = AddressFile::read(config.data_dir).value_or(ServerAddress{}).url;
    fmt::print("{}/r/{}#seat={}\n", url.empty() ? "http://YOUR-SERVER" : url, code, token);
}

void print_password(const Config& config) {
    const std::optional<ServerAddress> running = AddressFile::read(config.data_dir);
    if (config.site.create_password_hash || (running && running->has_given_password))
        throw std::runtime_error("This server has the password that you gave it with --create-password.");
    const std::string password = read_made_password(config.data_dir);
    if (password.empty()) {
        throw std::runtime_error(fmt::format("There is no password in {}. A server makes it at its first start.",
                                             std::filesystem::absolute(config.data_dir).string()));
    }
    fmt::print("{}\n", password);
}

void check_health(const Config& config) {
    const std::optional<ServerAddress> running =
        config.is_port_given ? std::nullopt : AddressFile::read(config.data_dir);
    const net::Endpoint endpoint = running ? running->endpoint : config.endpoint;
    const auto answer = ask_local_server(endpoint, "/healthz", "", std::chrono::seconds(4));
    if (!answer) {
        throw std::runtime_error(
            fmt::format("No server answers on port {}: {}.", endpoint.port,
                        answer.error().was_connected ? "no answer in HTTP" : answer.error().detail));
    }
    if (answer->status != 200) throw std::runtime_error("The server answers, but is not healthy. Its log says why.");
    fmt::print("The server is healthy.\n");
}

}  // namespace pasch
