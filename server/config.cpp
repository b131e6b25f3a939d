#include "config.hpp"

#include <algorithm>
#include <fstream>

#include "config_warnings.hpp"
#include "flags.hpp"
#include "net/http/home_network.hpp"
#include "operator/commands.hpp"
#include "protocol/wire/text.hpp"
#include "rooms/club/tokens.hpp"

namespace pasch {
namespace {

constexpr int usage_error = 2;
constexpr rules::Range positive{1, 1'000'000'000};

/// `pasch`, `/pasch` and `/pasch/` are all `/pasch`.
std::optional<std::string> base_path_from(const std::string& typed) {
    const auto is_plain = [](unsigned char byte) {
        return std::isalnum(byte) != 0 || byte == '-' || byte == '_' || byte == '.';
    };
    if (typed.contains(' ')) return std::nullopt;
    std::string path;
    for (const std::string_view segment : net::list_items(typed, '/')) {
        if (segment.starts_with('.') || !std::ranges::all_of(segment, is_plain)) return std::nullopt;
        if (!segment.empty()) path.append("/").append(segment);
    }
    return path;
}

/// Without its last slash. It goes into pages as it is, so it may hold nothing that has a meaning there.
std::optional<std::string> public_url_from(std::string typed) {
    const auto is_plain = [](unsigned char byte) {
        return std::isalnum(byte) != 0 || std::string_view("-_.~:/[]%").contains(static_cast<char>(byte));
    };
    while (typed.ends_with('/'))
        typed.pop_back();
    const std::string lower = boost::to_lower_copy(typed);
    const bool has_scheme = lower.starts_with("http://") || lower.starts_with("https://");
    return has_scheme && lower.find("://") == lower.rfind("://") && std::ranges::all_of(typed, is_plain)
               ? std::optional(typed)
               : std::nullopt;
}

std::expected<std::string, std::string> read_short_file(const std::string& path) {
    constexpr std::size_t longest = 1024;
    std::string bytes(longest + 1, '\0');
    std::ifstream file(path, std::ios::binary);
    bytes.resize(file.read(bytes.data(), std::ssize(bytes)).gcount());
    if (!file.is_open() || file.bad())
        return std::unexpected("cannot be read: " + std::generic_category().message(errno));
    if (bytes.size() > longest) return std::unexpected(fmt::format("is longer than {} bytes", longest));
    return protocol::decode_text(bytes);
}

/// `flag` takes the value itself, and the same with `-file` reads it from a file. It may be a secret, so no complaint
/// repeats it.
void declare_with_file(Flags& flags, const std::string& flag, const std::string& help, const std::string& noun,
                       const std::function<void(const std::string&)>& take) {
    const auto take_text = [take](const std::expected<std::string, std::string>& text, const std::string& source) {
        if (!text) throw CLI::ValidationError(fmt::format("{} {}.", source, text.error()));
        const std::string value = protocol::clean_password(*text);
        take(value);
        return !value.empty();
    };
    const auto take_typed = [take_text, flag](const std::string& typed) {
        return take_text(protocol::decode_text(typed), "The value of " + flag);
    };
    const auto take_file = [take_text, flag](const std::string& path) {
        return take_text(read_short_file(path), fmt::format("{}-file: {}", flag, path));
    };
    CLI::Option* const typed = flags.add(flag, help, noun, take_typed);
    flags.add(flag + "-file", "The same, from a file", "a file that holds " + noun, take_file)
        ->type_name("FILE")
        ->excludes(typed);
}

void declare_basics(Flags& flags, Config& config) {
    const auto take_host = [&](const std::string& host) {
        config.endpoint.host = net::Address::parse(host == "localhost" ? "127.0.0.1" : host);
        return config.endpoint.host.has_value();
    };
    const auto take_data_dir = [&](const std::string& folder) {
        config.data_dir = folder;
        return !folder.empty();
    };
    const auto take_log_level = [&](const std::string& level) {
        config.log_level = boost::to_lower_copy(level);
        constexpr std::array<std::string_view, 5> levels{"debug", "info", "warn", "error", "off"};
        return std::ranges::count(levels, config.log_level) > 0;
    };
    const auto take_log_format = [&](const std::string& format) {
        config.logs_json = boost::to_lower_copy(format) == "json";
        return config.logs_json || boost::to_lower_copy(format) == "text";
    };

    flags.add("--host", "The address to listen on; by default all, of IPv4 and IPv6", "an IP address", take_host)
        ->type_name("ADDRESS");
    flags.number("--port", "The port; 0 picks a free one", {0, 65'535}, config.endpoint.port, [&](int port) {
        config.endpoint.port = static_cast<std::uint16_t>(port);
        config.is_port_given = port != 0;
    });
    flags.add("--data-dir", "Where the games are kept", "a folder", take_data_dir)
        ->type_name("DIR")
        ->default_str(config.data_dir.string());
    flags.add("--log-level", "debug, info, warn, error or off", "debug, info, warn, error or off", take_log_level)
        ->type_name("LEVEL")
        ->default_str(config.log_level);
    flags.add("--log-format", "text or json", "text or json", take_log_format)
        ->type_name("FORMAT")
        ->default_str("text");
    flags.toggle("--metrics", "Serve /metrics, for Prometheus", [&](bool on) { config.site.serves_metrics = on; });
}

void declare_backups(Flags& flags, Config& config) {
    const auto take_folder = [&](const std::string& folder) {
        config.backups.folder = folder;
        return !folder.empty();
    };
    flags.group("Backups");
    flags
        .add("--backup-dir", "Where the nightly backups go; by default `backups` in the data folder", "a folder",
             take_folder)
        ->type_name("DIR");
    flags.number("--backup-days", "How many days' backups are kept; 0 makes none", {0, 10'000}, config.backups.days);
}

void declare_access(Flags& flags, Config& config) {
    const auto take_base_path = [&](const std::string& typed) {
        const std::optional<std::string> path = base_path_from(typed);
        config.site.base_path = path.value_or("");
        return path.has_value();
    };
    const auto take_proxy = [&](std::string_view network) { return config.proxies.add(network); };
    const auto take_public_url = [&](const std::string& typed) {
        config.site.public_url = public_url_from(typed).value_or("");
        if (!config.site.public_url.empty()) return;
        throw CLI::ValidationError(fmt::format(
            "--public-url (PASCH_PUBLIC_URL) takes an address such as https://dice.example.org, not '{}'.", typed));
    };
    const auto take_prefix = [&](const std::string& typed) {
        config.code_prefix = protocol::RoomCode::parse_prefix(typed).value_or("");
        return !config.code_prefix.empty();
    };

    flags.group("Access");
    flags.add("--base-path", "Serve everything under this path", "a path such as /pasch", take_base_path)
        ->type_name("PATH");
    flags
        .list("--trusted-proxy", "Proxies whose X-Forwarded-For counts, parted by commas",
              "addresses or networks such as 172.16.0.0/12", take_proxy)
        ->type_name("NETWORKS");
    declare_with_file(flags, "--public-url", "Where friends open the server, for invitations, notices and the log",
                      "an address such as https://dice.example.org", take_public_url);
    declare_with_file(
        flags, "--create-password", "Only those who know it can create rooms", "a password",
        [&](const std::string& password) { config.site.create_password_hash = rooms::hash_of(password); });
    flags.toggle("--open", "Without a password of your own, let anyone create rooms", [&](bool is_open) {
        if (is_open) config.site.creators = net::Creators::anyone;
    });
    declare_with_file(flags, "--admin-password", "Turns on the operator's page, at /admin", "a password",
                      [&](const std::string& password) { config.site.admin_password_hash = rooms::hash_of(password); });
    flags
        .add("--code-prefix", "Begin new room codes with this, to run several servers behind one proxy",
             "one digit, or one letter other than I, L, O and U", take_prefix)
        ->type_name("LETTER");
}

/// With a last slash, since ntfy takes JSON only at its root.
std::optional<http_client::Target> ntfy_from(const std::string& typed) {
    std::optional<http_client::Target> target = http_client::parse_target(typed);
    if (!target || target->path.contains('?')) return std::nullopt;
    if (!target->path.ends_with('/')) target->path += '/';
    return target;
}

void declare_notices(Flags& flags, notify::Options& options) {
    const auto take_host = [&](std::string_view typed) {
        const std::optional<http_client::Origin> origin = http_client::parse_origin(typed);
        if (origin) options.push_hosts.push_back(*origin);
        return origin.has_value();
    };
    // These two throw, because the usual complaint would repeat the secret.
    const auto take_url = [&](const std::string& typed) {
        if (typed.contains('@')) {
            throw CLI::ValidationError("--ntfy-url (PASCH_NTFY_URL) takes no user or password; use --ntfy-token.");
        }
        options.ntfy = ntfy_from(typed);
        return options.ntfy.has_value();
    };
    const auto take_token = [&](const std::string& token) {
        if (!std::ranges::all_of(token, [](unsigned char byte) { return std::isgraph(byte) != 0; })) {
            throw CLI::ValidationError("The token for ntfy has to be one word, in ASCII.");
        }
        options.ntfy_token = token;
    };

    flags.group("Notices");
    flags
        .list("--push-host", "Push services besides the known ones, parted by commas",
              "hosts such as push.example.org, push.example.org:8443 or http://relay:8080", take_host)
        ->type_name("HOSTS");
    flags.add("--ntfy-url", "Offer notices through this ntfy", "an address such as https://ntfy.example.org", take_url)
        ->type_name("URL");
    declare_with_file(flags, "--ntfy-token", "An access token for that ntfy", "a token", take_token);
}

void declare_commands(CLI::App& app, Config& config) {
    const auto add = [&](decltype(Config::command) command, const std::string& name, const std::string& help) {
        return app.add_subcommand(name, help)->callback([&config, command] { config.command = command; });
    };
    app.require_subcommand(0, 1)->fallthrough();

    CLI::App* const backup = add(back_up, "backup", "Copy the database to FILE, also while games run");
    backup->add_option("FILE", config.argument)->required();
    backup->add_flag("--force", config.force, "Overwrite FILE");
    CLI::App* const restore_all = add(restore, "restore", "Check the backup FILE and put it into the data folder");
    restore_all->add_option("FILE", config.argument)->required();
    restore_all->add_flag("--force", config.force, "Set aside a database that is there");
    add(list_rooms, "rooms", "List the rooms");
    add(delete_room, "delete-room", "Erase the room CODE with all its games, for good")
        ->add_option("CODE", config.argument)
        ->required();
    CLI::App* const restore_one =
        add(restore_room, "restore-room", "Bring back the room CODE, deleted or expired in the last 30 days");
    restore_one->add_option("CODE", config.argument)->required();
    restore_one->add_option("--from", config.source, "Take it from this backup")->type_name("FILE");
    restore_one->add_flag("--force", config.force, "Replace the room that is there");
    for (CLI::App* const command :
         {add(make_owner, "make-owner", "Make WHO an owner of the room CODE"),
          add(print_owner_link, "owner-link", "The same, and print a new link to their seat")}) {
        command->add_option("CODE", config.argument)->required();
        command->add_option("WHO", config.person, "A player's name, or the number of a knock")->required();
    }
    CLI::App* const confirm = add(confirm_device, "confirm-device", "Confirm a device in the room CODE");
    confirm->add_option("CODE", config.argument)->required();
    confirm->add_option("NUMBER", config.person, "The number that the device shows")->required();
    add(print_password, "password", "Print the password that opens a room from outside the home network");
    add(check_health, "health", "Exit with 0 if the server on this machine is healthy");
}

void declare_limits(Flags& flags, Config& config) {
    flags.group("Limits");
    flags.number("--max-seats", "Seats in a room", {2, protocol::most_seats}, config.rooms.seats);
    flags.number("--max-connections", "Connections in all", positive, config.net.connections);
    flags.number("--max-rooms", "Rooms in all", positive, config.storage.max_rooms,
                 [&](int rooms) { config.storage.max_rooms = rooms; });
    flags.megabytes("--max-data-mb", "The database's size from which only running games go on",
                    config.storage.max_bytes);
    flags.number("--retention-days", "Delete rooms unused for this long; 0 keeps them", {0, 36'500}, 0, [&](int days) {
        if (days > 0) config.rooms.retention = std::chrono::days(days);
    });
    flags.seconds("--handshake-seconds", "Time to send a request, and then a join", config.net.handshake);
    flags.seconds("--silence-seconds", "Time after which a silent connection is dropped", config.net.silence);
    flags.seconds("--host-grace-seconds", "Time after which an absent host's role passes on", config.rooms.host_grace);
    flags.seconds("--host-idle-seconds", "Time after which a player can claim an idle host's role",
                  config.rooms.host_idle);
    flags.number("--round-pause-ms", "Time to take the last entry back before a round played together closes",
                 {0, 60'000}, config.rooms.round_pause.count(),
                 [&](int given) { config.rooms.round_pause = rooms::Duration(given); });
    flags.megabytes("--coach-memory-mb", "Memory for the coach's tables of house rules", config.coach.memory_bytes);
    flags.megabytes("--coach-disk-mb", "Disk space for the coach's tables", config.coach.disk_bytes);
    flags.number("--work-seconds", "CPU time that one address can take at once; it comes back in 80 s", {1, 3600},
                 static_cast<int>(config.net.work.seconds.at_once),
                 [&](int seconds) { config.net.work.seconds = {1.0 * seconds, seconds / 80.0}; });
    flags.toggle("--no-rate-limits", "Lift the rates and the bots' pauses, for benchmarks and tournaments",
                 [&](bool lifted) { config.net.rates = config.rooms.paces_bots = !lifted; });
}

}  // namespace

std::expected<Config, int> read_config(int argc, const char* const* argv) {
    Config config;
    CLI::App app("The server of Pasch, a dice game for friends.", "pasch-server");
    app.set_version_flag("--version", "pasch-server " PASCH_VERSION);
    Flags flags(app);
    declare_basics(flags, config);
    declare_access(flags, config);
    declare_notices(flags, config.notices);
    declare_backups(flags, config);
    declare_limits(flags, config);
    declare_commands(app, config);
    config.warnings = drop_foreign_variables();
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return std::unexpected(app.exit(error) == 0 ? 0 : usage_error);
    }
    std::ranges::move(warnings_about(app), std::back_inserter(config.warnings));
    config.backups.folder =
        std::filesystem::absolute(config.backups.folder.empty() ? config.data_dir / "backups" : config.backups.folder);
    if (config.site.create_password_hash) config.site.creators = net::Creators::password_only;
    std::string& url = config.site.public_url;
    if (!url.empty() && !url.ends_with(config.site.base_path)) url += config.site.base_path;
    config.notices.public_url = url;
    config.notices.is_public = !net::is_home_host(net::authority_of(url));
    return config;
}

}  // namespace pasch
