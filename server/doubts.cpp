#include "doubts.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <unistd.h>

namespace pasch {
namespace {

/// Those of Kubernetes, and those that only the compose files read.
constexpr std::array others_variables{"PASCH_PORT_", "PASCH_SERVICE_",
                                      "PASCH_PUBLISH=", "PASCH_DOMAIN=", "PASCH_IMAGE="};

bool is_quoted(const std::string& text) {
    return text.size() >= 2 && text.front() == text.back() && (text.front() == '"' || text.front() == '\'');
}

/// `assignment` is `NAME=value`.
void doubt_variable(const CLI::App& parsed, std::string_view assignment, std::vector<std::string>& doubts) {
    const auto is_its_start = [&](std::string_view start) { return assignment.starts_with(start); };
    if (!is_its_start("PASCH_") || std::ranges::any_of(others_variables, is_its_start)) return;

    const std::string_view name = assignment.substr(0, assignment.find('='));
    const auto options = parsed.get_options([&](const CLI::Option* option) { return option->get_envname() == name; });
    if (options.empty()) {
        const char* const guess =
            name.contains("PASS") ? " The passwords are PASCH_CREATE_PASSWORD and PASCH_ADMIN_PASSWORD." : "";
        doubts.push_back(fmt::format("{} is no setting of Pasch, and is ignored.{}", name, guess));
    } else if (name.ends_with("PASSWORD") && options.front()->empty()) {
        doubts.push_back(fmt::format("{} is empty, so it sets no password.", name));
    }
}

void doubt_option(const CLI::Option& option, std::vector<std::string>& doubts) {
    if (option.empty()) return;
    const std::string name = fmt::format("{} ({})", option.get_name(), option.get_envname());
    const std::string value = CLI::detail::trim_copy(option.results().back());
    if (is_quoted(value)) doubts.push_back(fmt::format("{} is in quotes, which count as part of it.", name));
    if (option.get_name().ends_with("-dir") && value.starts_with('~')) {
        doubts.push_back(fmt::format("{} begins with ~, which no shell has replaced, so it means {}.", name,
                                     std::filesystem::absolute(value).string()));
    }
}

void doubt_ntfy(const CLI::App& parsed, std::vector<std::string>& doubts) {
    const auto is_set = [&](const char* flag) { return parsed.count(flag) > 0; };
    if (is_set("--ntfy-url") && !is_set("--public-url")) {
        doubts.emplace_back("Without --public-url (PASCH_PUBLIC_URL), notices through ntfy have no link to the table.");
    }
    if (!is_set("--ntfy-url") && (is_set("--ntfy-token") || is_set("--ntfy-token-file"))) {
        doubts.emplace_back("Without --ntfy-url (PASCH_NTFY_URL), the token for ntfy is not used.");
    }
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

std::vector<std::string> doubts_about(const CLI::App& parsed) {
    std::vector<std::string> doubts;
    for (char** assignment = environ; *assignment != nullptr; ++assignment)
        doubt_variable(parsed, *assignment, doubts);
    for (const CLI::Option* const option : parsed.get_options())
        doubt_option(*option, doubts);
    doubt_ntfy(parsed, doubts);
    return doubts;
}

}  // namespace pasch
