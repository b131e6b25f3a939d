#include "config.hpp"

#include <algorithm>
#include <charconv>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace pasch {
namespace {

constexpr int usage_error = 2;
constexpr rules::Range positive{1, 1'000'000'000};
constexpr rules::Range seconds_range{1, 86'400};

/// `--data-dir` is `PASCH_DATA_DIR`.
std::string variable_for(const std::string& flag) {
    std::string variable = "PASCH_" + flag.substr(2);
    for (char& letter : variable)
        letter = letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
    return variable;
}

/// Declares flags, each of which is also a variable. Values are trimmed, since files of variables often end lines
/// with CRLF.
class Flags {
public:
    explicit Flags(CLI::App& app) : app_(app) {}

    void group(std::string name) { group_ = std::move(name); }

    /// `take` returns false for a value that is not what `wanted` describes.
    CLI::Option* text(const std::string& flag, const std::string& help, const std::string& wanted,
                      std::function<bool(const std::string&)> take) {
        const auto checked = [flag, wanted, take = std::move(take)](const std::string& given) {
            const std::string value = CLI::detail::trim_copy(given);
            if (take(value)) return;
            throw CLI::ValidationError(
                fmt::format("{} ({}) takes {}, not '{}'.", flag, variable_for(flag), wanted, value));
        };
        CLI::Option* const option = app_.add_option_function<std::string>(flag, checked, help);
        return option->envname(variable_for(flag))->group(group_)->take_last();
    }

    void number(const std::string& flag, const std::string& help, rules::Range range, std::int64_t initial,
                std::function<void(int)> take) {
        const std::string wanted = fmt::format("a whole number from {} to {}", range.min, range.max);
        const auto parse = [range, take = std::move(take)](const std::string& value) {
            int number = 0;
            const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), number);
            if (error != std::errc{} || end != value.data() + value.size() || !range.contains(number)) return false;
            take(number);
            return true;
        };
        text(flag, help, wanted, parse)->type_name("N")->default_str(std::to_string(initial));
    }

    void number(const std::string& flag, const std::string& help, rules::Range range, int& value) {
        number(flag, help, range, value, [&value](int given) { value = given; });
    }

    void seconds(const std::string& flag, const std::string& help, protocol::Duration& value) {
        number(flag, help, seconds_range, value / std::chrono::seconds(1),
               [&value](int given) { value = std::chrono::seconds(given); });
    }

    void megabytes(const std::string& flag, const std::string& help, std::int64_t& bytes) {
        constexpr std::int64_t megabyte = 1 << 20;
        number(flag, help, positive, bytes / megabyte, [&bytes](int given) { bytes = given * megabyte; });
    }

    void toggle(const std::string& flag, const std::string& help, std::function<void(bool)> take) {
        const auto parse = [take = std::move(take)](const std::string& value) {
            const std::string word = CLI::detail::to_lower(value);
            const bool on = word == "true" || word == "1" || word == "yes" || word == "on";
            take(on);
            return on || word == "false" || word == "0" || word == "no" || word == "off";
        };
        text(flag, help, "true or false", parse)->expected(0)->default_str("true")->type_name("");
    }

private:
    CLI::App& app_;
    std::string group_ = "Options";
};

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
        config.log_level = CLI::detail::to_lower(level);
        constexpr std::array<std::string_view, 5> levels{"debug", "info", "warn", "error", "off"};
        return std::ranges::count(levels, config.log_level) > 0;
    };
    flags.text("--host", "The address to listen on; by default all, of IPv4 and IPv6", "an IP address", take_host)
        ->type_name("ADDRESS");
    flags.number("--port", "The port; 0 picks a free one", {0, 65'535}, config.endpoint.port,
                 [&](int port) { config.endpoint.port = static_cast<std::uint16_t>(port); });
    flags.text("--data-dir", "Where the games are kept", "a folder", take_data_dir)
        ->type_name("DIR")
        ->default_str(config.data_dir.string());
    flags.text("--log-level", "debug, info, warn, error or off", "debug, info, warn, error or off", take_log_level)
        ->type_name("LEVEL")
        ->default_str(config.log_level);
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
    flags.megabytes("--coach-memory-mb", "Memory for the coach's tables of house rules", config.coach.memory_bytes);
    flags.megabytes("--coach-disk-mb", "Disk space for the coach's tables", config.coach.disk_bytes);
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
    declare_limits(flags, config);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return std::unexpected(app.exit(error) == 0 ? 0 : usage_error);
    }
    return config;
}

}  // namespace pasch
