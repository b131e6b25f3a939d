#include "config_warnings.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <unistd.h>

namespace pasch {
namespace {

/// Variables that are no settings, but no mistakes either: Kubernetes sets the first two, and compose files read the
/// rest.
constexpr std::array others_variables{"PASCH_PORT_", "PASCH_SERVICE_",
                                      "PASCH_PUBLISH=", "PASCH_DOMAIN=", "PASCH_IMAGE="};

bool is_quoted(const std::string& text) {
    return text.size() >= 2 && text.front() == text.back() && (text.front() == '"' || text.front() == '\'');
}

/// `assignment` is `NAME=value`.
void check_variable(const CLI::App& parsed, std::string_view assignment, std::vector<std::string>& warnings) {
    const auto is_its_start = [&](std::string_view start) { return assignment.starts_with(start); };
    if (!is_its_start("PASCH_") || std::ranges::any_of(others_variables, is_its_start)) return;

    const std::string_view name = assignment.substr(0, assignment.find('='));
    const auto options = parsed.get_options([&](const CLI::Option* option) { return option->get_envname() == name; });
    if (options.empty()) {
        const char* const guess =
            name.contains("PASS") ? " The passwords are PASCH_CREATE_PASSWORD and PASCH_ADMIN_PASSWORD." : "";
        warnings.push_back(fmt::format("{} is no setting of Pasch, and is ignored.{}", name, guess));
    } else if (name.ends_with("PASSWORD") && options.front()->empty()) {
        warnings.push_back(fmt::format("{} is empty, so it sets no password.", name));
    }
}

void check_option(const CLI::Option& option, std::vector<std::string>& warnings) {
    if (option.empty()) return;
    const std::string name = fmt::format("{} ({})", option.get_name(), option.get_envname());
    const std::string& value = option.results().back();
    if (is_quoted(value)) warnings.push_back(fmt::format("{} is in quotes, which count as part of it.", name));
    if (option.get_name().ends_with("-dir") && value.starts_with('~')) {
        warnings.push_back(fmt::format("{} begins with ~, which no shell has replaced, so it means {}.", name,
                                       std::filesystem::absolute(value).string()));
    }
}

void check_ntfy(const CLI::App& parsed, std::vector<std::string>& warnings) {
    const auto is_set = [&](const char* flag) { return parsed.count(flag) > 0; };
    if (is_set("--ntfy-url") && !is_set("--public-url") && !is_set("--public-url-file")) {
        warnings.emplace_back(
            "Without --public-url (PASCH_PUBLIC_URL), notices through ntfy have no link to the table.");
    }
    if (!is_set("--ntfy-url") && (is_set("--ntfy-token") || is_set("--ntfy-token-file"))) {
        warnings.emplace_back("Without --ntfy-url (PASCH_NTFY_URL), the token for ntfy is not used.");
    }
}

std::string_view variable(const char* name) {
    const char* const value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): no thread has started yet.
    return value == nullptr ? "" : value;
}

bool is_zone_file(const std::filesystem::path& path) {
    std::error_code ignored;
    std::string magic(4, '\0');
    return std::filesystem::is_regular_file(path, ignored) &&
           std::ifstream(path).read(magic.data(), std::ssize(magic)) && magic == "TZif";
}

/// Whether it begins as a POSIX rule does, with a name and an offset: `CET-1CEST`, or `<+03>-3`.
bool is_zone_rule(std::string_view zone) {
    const auto is_letter = [](unsigned char byte) { return std::isalpha(byte) != 0; };
    const std::size_t name_length =
        zone.starts_with('<') ? zone.find('>') + 1 : std::ranges::find_if_not(zone, is_letter) - zone.begin();
    std::string_view offset = zone.substr(name_length);
    if (offset.starts_with('+') || offset.starts_with('-')) offset.remove_prefix(1);
    return name_length >= 3 && offset.find_first_of("0123456789") == 0;
}

/// Reads `TZ` as glibc does, which silently takes one that it does not know for UTC.
void check_time_zone(std::vector<std::string>& warnings) {
    std::string_view zone = variable("TZ");
    if (zone.starts_with(':')) zone.remove_prefix(1);
    const std::filesystem::path folder = variable("TZDIR").empty() ? "/usr/share/zoneinfo" : variable("TZDIR");
    if (zone.empty() || zone == "UTC" || is_zone_rule(zone) || is_zone_file(folder / zone)) return;
    warnings.push_back(
        fmt::format("TZ is {}, which is no time zone in {}, so days and seasons follow UTC.", zone, folder.string()));
}

}  // namespace

// NOLINTBEGIN(concurrency-mt-unsafe)
std::vector<std::string> drop_foreign_variables() {
    const char* const port = std::getenv("PASCH_PORT");
    if (port == nullptr || !std::string_view(port).starts_with("tcp://")) return {};
    unsetenv("PASCH_PORT");
    return {"PASCH_PORT is an address, as Kubernetes sets it, and is ignored."};
}
// NOLINTEND(concurrency-mt-unsafe)

std::vector<std::string> warnings_about(const CLI::App& parsed) {
    std::vector<std::string> warnings;
    for (char** assignment = environ; *assignment != nullptr; ++assignment)
        check_variable(parsed, *assignment, warnings);
    for (const CLI::Option* const option : parsed.get_options())
        check_option(*option, warnings);
    check_ntfy(parsed, warnings);
    check_time_zone(warnings);
    return warnings;
}

}  // namespace pasch
