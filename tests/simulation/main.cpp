// pasch-soak: plays simulated evenings, one for each seed, until enough games have been finished. Every fourth seed
// also plays a slow game over weeks, and every eighth some games of the day.

#include <algorithm>
#include <array>
#include <charconv>
#include <csignal>
#include <exception>
#include <iomanip>
#include <iostream>
#include <optional>
#include <random>
#include <span>
#include <string_view>

#include <unistd.h>

#include "simulation/simulation.hpp"

namespace {

using pasch::tests::Tally;

constexpr std::string_view usage = R"(Usage: pasch-soak [--games N] [--seed S] [--trace]

  --games N  play at least this many games (1000)
  --seed S   the first evening's seed; each further evening takes the next (random)
  --trace    print every step
)";

struct Options {
    std::int64_t games = 1000;
    std::int64_t seed = std::random_device()();
    bool trace = false;
};

bool read_count(std::string_view text, std::int64_t& count) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    return error == std::errc() && end == text.data() + text.size() && count >= 0;
}

std::optional<Options> read_options(std::span<char*> arguments) {
    Options options;
    for (std::size_t next = 0; next < arguments.size();) {
        const std::string_view flag = arguments[next++];
        if (flag == "--trace") {
            options.trace = true;
            continue;
        }
        if ((flag != "--games" && flag != "--seed") || next == arguments.size()) return std::nullopt;
        if (!read_count(arguments[next++], flag == "--games" ? options.games : options.seed)) return std::nullopt;
    }
    return options;
}

/// Kept ready, because a signal handler cannot format it.
std::string how_to_repeat;

extern "C" void report_crash(int signal) {
    [[maybe_unused]] const auto written = write(STDERR_FILENO, how_to_repeat.data(), how_to_repeat.size());
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

/// A simulation that no longer reaches these cases would pass without showing much.
bool covers_the_rare_cases(const Tally& tally) {
    constexpr std::array rare_cases{
        "error: bad_token",
        "error: stale_step",
        "error: storage_failed",
        "event: clock",
        "event: gifted",
        "event: scored by clock",
        "event: gifted by bot",
        "event: stand_in",
        "event: admitted",
        "event: owner_changed",
        "event: club",
        "trespasses by a stranger",
        "trespasses by a member",
        "trespasses by an unconfirmed device",
        "error: unconfirmed",
        "restores of the room",
        "restores of everything",
        "restores of a running game",
        "event: restored",
        "error: door_closed",
        "event: devices",
        "event: knock_withdrawn",
        "message: devices",
        "message: knock_ended",
        "event: hinted",
        "error: host_active",
        "fault: disk hangs",
        "event: left",
        "event: host_changed",
        "event: sitting_out",
        "event: taken_back",
        "reactions",
        "fault: crash",
        "fault: disk fails after writing",
        "event: round_closed",
        "games played together",
        "event: handicap",
        "event: paused",
        "event: nudged",
        "event: hurried",
        "games played alone",
        "chances to win",
        "event: dealt_in",
        "event: corrected",
        "days: games finished",
        "days: games cut off",
        "days: restores",
        "days: short or long",
        "weeks: timeouts",
        "weeks: crashes",
        "weeks: notice turn",
        "weeks: notice reminder",
        "weeks: notice paused",
        "weeks: notice ended",
    };
    return std::ranges::all_of(rare_cases, [&](const char* rare_case) {
        if (!tally.contains(rare_case)) std::cerr << "This never happened: " << rare_case << '\n';
        return tally.contains(rare_case);
    });
}

}  // namespace

int main(int argc, char** argv) {
    const std::optional<Options> options = read_options(std::span(argv, argc).subspan(1));
    if (!options) {
        std::cerr << usage;
        return 2;
    }
    for (const int signal : {SIGABRT, SIGFPE, SIGSEGV, SIGTERM, SIGINT})
        std::signal(signal, report_crash);
    std::cout << "Playing " << options->games << " games from seed " << options->seed << '\n' << std::flush;

    // Germany's rules, spelt out so that they need no database of time zones.
    setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", /*overwrite=*/1);  // NOLINT(concurrency-mt-unsafe): there is one thread
    tzset();

    Tally tally;
    for (std::uint64_t seed = options->seed; tally["games"] < options->games; ++seed) {
        how_to_repeat = "To repeat this: pasch-soak --games 1 --seed " + std::to_string(seed) + " --trace\n";
        try {
            pasch::tests::simulate_evening(seed, tally, options->trace);
            if (seed % 8 == 2) pasch::tests::simulate_days(seed, tally, options->trace);
            if (seed % 4 == 0) pasch::tests::simulate_weeks(seed, tally, options->trace);
        } catch (const std::exception& failure) {
            std::cerr << failure.what() << '\n' << how_to_repeat;
            return 1;
        }
    }
    for (const auto& [what, count] : tally)
        std::cout << std::setw(12) << count << "  " << what << '\n';
    return options->games < 1000 || covers_the_rare_cases(tally) ? 0 : 1;
}
