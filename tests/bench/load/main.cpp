// Usage: pasch-bench-load SERVER FOLDER [SCENARIO...] [--floor=PROGRAM]
// docs/performance.md describes each scenario. FOLDER is made for the data, and removed afterwards.

#include <algorithm>
#include <filesystem>
#include <functional>
#include <span>
#include <thread>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include "checkpoint_probe.hpp"
#include "crowd.hpp"
#include "stored_games.hpp"

namespace pasch::bench {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr int paced_moves = 8;

/// Young games share the database's pages, which makes commits and checkpoints smaller than they later are.
constexpr int moves_to_fill_a_page = 100;
constexpr int moves_per_seat_and_column = 15 * 4;

struct Setting {
    std::string server;
    fs::path folder;
    std::string floor{};

    std::string fresh_folder() const {
        fs::remove_all(folder / "data");
        return folder / "data";
    }
};

/// A server that is ready.
struct Server {
    Server(const Setting& setting, const std::string& data)
        : process({setting.server, "--host=127.0.0.1", fmt::format("--port={}", port), "--data-dir=" + data,
                   "--no-rate-limits", "--max-rooms=1000000", "--log-level=warn"}) {
        wait_until_ready();
    }
    explicit Server(const std::string& floor) : process({floor, std::to_string(port)}) { wait_until_ready(); }

    void wait_until_ready() {
        while (!is_listening(port) && !process.has_finished())
            std::this_thread::sleep_for(200us);
    }

    Port port = free_port();
    Process process;
};

double percentile_ms(std::vector<Seconds> times, double share) {
    if (times.empty()) throw std::runtime_error("No time was measured.");
    std::ranges::sort(times);
    return times[static_cast<std::size_t>(share * static_cast<double>(times.size() - 1))] / 1ms;
}

struct Figures {
    double cpu_us_per_move = 0;
    std::vector<Seconds> all{};
    std::vector<Seconds> marked{};
    std::vector<Seconds> unmarked{};
};

Figures measure(std::string_view label, const Server& server, Crowd& crowd, int moves, std::optional<Seconds> interval,
                const std::function<bool()>& mark = {}) {
    const Seconds cpu_before = server.process.cpu_time();
    const Clock::time_point start = Clock::now();
    const std::vector<TimedMove> played = crowd.play(moves, interval, mark);
    const auto count = static_cast<double>(played.size());
    const double moves_per_second = count / Seconds(Clock::now() - start).count();

    Figures figures{(server.process.cpu_time() - cpu_before) / 1us / count};
    for (const TimedMove& move : played) {
        figures.all.push_back(move.latency);
        (move.is_marked ? figures.marked : figures.unmarked).push_back(move.latency);
    }
    fmt::print("  {:30} {:7.1f} µs of CPU a move {:7.0f} moves/s   p50 {:6.2f} ms   p99 {:6.2f} ms   {:5.1f} MB\n",
               label, figures.cpu_us_per_move, moves_per_second, percentile_ms(figures.all, 0.5),
               percentile_ms(figures.all, 0.99), server.process.resident_mb());
    return figures;
}

Figures measure_paced(std::string_view label, const Setting& setting, const Party& party) {
    const Server server(setting, setting.fresh_folder());
    Crowd crowd(server.port, Dialect::pasch, party);
    crowd.play(moves_to_fill_a_page, std::nullopt);
    return measure(label, server, crowd, paced_moves, 1s);
}

/// Overwrites a page and waits for the disk, as a commit does.
void time_the_disk(const fs::path& file) {
    constexpr int commits = 1000;
    const std::string page(4096, 'x');
    const int descriptor = open(file.c_str(), O_CREAT | O_WRONLY, S_IRUSR | S_IWUSR);
    std::vector<Seconds> times;
    for (int commit = 0; commit < commits; ++commit) {
        const Clock::time_point start = Clock::now();
        if (pwrite(descriptor, page.data(), page.size(), 0) < 0 || fdatasync(descriptor) != 0)
            throw std::runtime_error("Cannot write.");
        times.emplace_back(Clock::now() - start);
    }
    close(descriptor);
    fmt::print("  the disk's own commit: p50 {:.2f} ms, p99 {:.2f} ms\n", percentile_ms(times, 0.5),
               percentile_ms(times, 0.99));
}

/// A shell repeats the backup, because each fork of this process, with its 10,000 sockets, would stall the players.
Figures while_backups_run(const Setting& setting, const std::string& data, const std::function<Figures()>& run) {
    Process backups({"/bin/sh", "-ec", R"(trap exit TERM; while :; do "$@"; done)", "sh", setting.server, "backup",
                     setting.folder / "backup", "--force", "--data-dir=" + data});
    Figures figures = run();
    if (backups.has_finished()) throw std::runtime_error("The backups have stopped.");
    return figures;
}

Figures while_the_solver_runs(Port port, const std::function<Figures()>& run) {
    const std::jthread asker([port](const std::stop_token& stop) {
        for (int bonus = 1; !stop.stop_requested(); std::this_thread::sleep_for(20ms)) {
            const std::string position =
                fmt::format(R"({{"rules":{{"upper_bonus":{}}},"open":["ones"],"bonus_throws":10}})", bonus);
            if (ask(port, "/api/advice", position).status == 200) ++bonus;
        }
    });
    return run();
}

void crowded(const Setting& setting) {
    time_the_disk(setting.folder / "probe");
    const Figures few = measure_paced("250 rooms", setting, {.rooms = 250});
    const Figures wide = measure_paced("50 rooms of 100", setting, {.rooms = 50, .seats = 100});

    const std::string data = setting.fresh_folder();
    const Server server(setting, data);
    Crowd crowd(server.port, Dialect::pasch, {.rooms = 2500});
    crowd.play(moves_to_fill_a_page, std::nullopt);
    const CheckpointProbe checkpoint(fs::path(data) / "pasch.db");
    const auto run = [&](std::string_view label) {
        return measure(label, server, crowd, paced_moves, 1s, [&] { return checkpoint.is_running(); });
    };
    const Figures many = run("2,500 rooms");
    const Figures backing_up = while_backups_run(setting, data, [&] { return run("… while backups run"); });
    const Figures solving = while_the_solver_runs(server.port, [&] { return run("… while the solver runs"); });

    fmt::print("  CPU for a move, 2,500 rooms to 250: {:.2f}; for a recipient, 100 seats to 4: {:.2f}\n",
               many.cpu_us_per_move / few.cpu_us_per_move, (wide.cpu_us_per_move / 100) / (few.cpu_us_per_move / 4));
    const auto p99 = [](const std::vector<Seconds>& times) { return percentile_ms(times, 0.99); };
    fmt::print("  p99 to the quiet run's: backups {:.2f}, solver {:.2f}\n", p99(backing_up.all) / p99(many.all),
               p99(solving.all) / p99(many.all));
    fmt::print("  p99 of the {} moves that met a checkpoint, to the others': {:.2f} ms / {:.2f} ms = {:.2f}\n",
               many.marked.size(), p99(many.marked), p99(many.unmarked), p99(many.marked) / p99(many.unmarked));
}

void flat_out(const Setting& setting) {
    const auto start = [&](Dialect dialect) {
        return dialect == Dialect::pasch ? std::make_unique<Server>(setting, setting.fresh_folder())
                                         : std::make_unique<Server>(setting.floor);
    };
    const auto kb_per_player = [&](Dialect dialect) {
        const auto server = start(dialect);
        const double idle_mb = server->process.resident_mb();
        const Crowd thousand(server->port, dialect, {.rooms = 250});
        const double kb = server->process.resident_mb() - idle_mb;
        fmt::print("  {:30} {:7.1f} MB idle, and {:.1f} kB for each player\n",
                   dialect == Dialect::pasch ? "Pasch" : "the floor", idle_mb, kb);
        return kb;
    };
    const auto cpu_per_move = [&](Dialect dialect) {
        const auto server = start(dialect);
        const Party party{.rooms = 100};
        Crowd crowd(server->port, dialect, party);
        const int whole_game = party.seats * party.columns * moves_per_seat_and_column;
        return measure("100 rooms, a whole game each", *server, crowd, whole_game, std::nullopt).cpu_us_per_move;
    };

    const double memory = kb_per_player(Dialect::pasch);
    const double cpu = cpu_per_move(Dialect::pasch);
    if (setting.floor.empty()) return;
    const double memory_ratio = memory / kb_per_player(Dialect::floor);
    fmt::print("  Pasch to the floor: CPU for a move {:.2f}, memory for a player {:.2f}\n",
               cpu / cpu_per_move(Dialect::floor), memory_ratio);
}

void stored(const Setting& setting) {
    for (const int games : {100, 100'000}) {
        const std::string data = setting.fresh_folder();
        {
            const Server server(setting, data);
            Crowd(server.port, Dialect::pasch, {.rooms = 1, .seats = 2, .columns = 1})
                .play(2 * moves_per_seat_and_column, std::nullopt);
        }
        const fs::path database = fs::path(data) / "pasch.db";
        multiply_first_room(database, games);
        const std::uintmax_t bytes_per_game = fs::file_size(database) / games;

        const Clock::time_point start = Clock::now();
        const Server server(setting, data);
        const double start_ms = Seconds(Clock::now() - start) / 1ms;
        const Seconds cpu_before = server.process.cpu_time();
        Crowd thousand(server.port, Dialect::pasch, {.rooms = 250});
        fmt::print("  {} games of {} bytes: ready in {:.1f} ms, {:.0f} µs of CPU to seat a player\n", games,
                   bytes_per_game, start_ms, (server.process.cpu_time() - cpu_before) / 1ms);
        measure("250 rooms", server, thousand, paced_moves, 250ms);
    }
}

void idle(const Setting& setting) {
    const Server server(setting, setting.fresh_folder());
    Crowd(server.port, Dialect::pasch, {.rooms = 1}).play(paced_moves, std::nullopt);
    std::this_thread::sleep_for(1s);
    const Seconds cpu_before = server.process.cpu_time();
    const std::int64_t written_before = server.process.bytes_written_to_disk();
    for (int check = 0; check < 2; ++check) {
        ask(server.port, "/healthz");
        std::this_thread::sleep_for(5s);
    }
    fmt::print("  10 s with two health checks: {:.2f} ms of CPU, {} bytes written\n",
               (server.process.cpu_time() - cpu_before) / 1ms, server.process.bytes_written_to_disk() - written_before);
}

struct Scenario {
    std::string_view name;
    void (*run)(const Setting&);
};

constexpr auto scenarios =
    std::to_array<Scenario>({{"flat-out", flat_out}, {"crowded", crowded}, {"stored", stored}, {"idle", idle}});

void run(std::vector<std::string> arguments) {
    constexpr std::string_view floor_flag = "--floor=";
    if (arguments.size() < 2)
        throw std::runtime_error("Usage: pasch-bench-load SERVER FOLDER [SCENARIO...] [--floor=PROGRAM]");
    Setting setting{arguments[0], arguments[1]};
    if (arguments.back().starts_with(floor_flag)) {
        setting.floor = arguments.back().substr(floor_flag.size());
        arguments.pop_back();
    }
    const auto chosen = std::span(arguments).subspan(2);
    for (const std::string& name : chosen) {
        if (std::ranges::count(scenarios, name, &Scenario::name) == 0)
            throw std::runtime_error("There is no scenario " + name);
    }

    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);

    if (!fs::create_directory(setting.folder)) throw std::runtime_error(setting.folder.string() + " exists already.");
    for (const Scenario& scenario : scenarios) {
        if (!chosen.empty() && std::ranges::count(chosen, scenario.name) == 0) continue;
        fmt::print("{}\n", scenario.name);
        scenario.run(setting);
    }
    fs::remove_all(setting.folder);
}

}  // namespace
}  // namespace pasch::bench

int main(int argc, char** argv) {
    try {
        pasch::bench::run({argv + 1, argv + argc});
        return 0;
    } catch (const std::exception& error) {
        std::ignore = std::fprintf(stderr, "pasch-bench-load: %s\n", error.what());
        return 1;
    }
}
