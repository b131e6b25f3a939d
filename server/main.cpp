#include <csignal>
#include <cstdio>

#include <sodium.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include "config.hpp"

namespace pasch {
namespace {

constexpr auto time_to_shut_down = std::chrono::milliseconds(1200);

class SystemEntropy : public rooms::Entropy {
public:
    void fill(std::span<std::uint8_t> bytes) override { randombytes_buf(bytes.data(), bytes.size()); }
};

void prepare_process(const Config& config) {
    if (sodium_init() < 0) throw std::runtime_error("The system has no source of randomness.");

    // A closed pipe or a file size limit is then an error to handle, and not the end of the process.
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);

    spdlog::set_default_logger(spdlog::stderr_color_mt("pasch"));
    spdlog::set_pattern("%Y-%m-%d %H:%M:%S %^%l%$ %v");
    spdlog::set_level(spdlog::level::from_str(config.log_level));
}

void print_addresses(const std::vector<std::string>& origins) {
    std::string text = fmt::format("Pasch is ready.\n  Open {}/\n", origins.front());
    for (const std::string& origin : std::span(origins).subspan(1)) {
        text += fmt::format("  Friends on your network open {}/\n", origin);
    }
    std::ignore = std::fputs(text.c_str(), stdout);
    std::ignore = std::fflush(stdout);
}

void serve(Config config) {
    config.net.connections = std::min(config.net.connections, net::connections_that_fit());
    net::Gate gate(config.net);
    net::EventLoop loop;
    SystemEntropy entropy;
    storage::SqliteStore store(config.data_dir, config.storage, [&](auto work) { loop.post(std::move(work)); });
    coach::Library library(store.folder() / "coach", config.coach);
    rooms::Directory directory({store, loop, entropy, library, config.rooms});
    net::Site site({directory, store, library, loop, [&] { return store.is_healthy(); }});
    net::Listener listener(config.endpoint, loop, gate, site);

    spdlog::info("Pasch {} keeps its games in {}", PASCH_VERSION, store.folder().string());
    print_addresses(listener.origins());
    loop.run_until_signal();

    spdlog::info("Shutting down.");
    listener.shut_down();
    loop.run_until([&] { return gate.connections() == 0 && !directory.is_saving(); }, time_to_shut_down);
}

}  // namespace
}  // namespace pasch

int main(int argc, char** argv) {
    try {
        const auto config = pasch::read_config(argc, argv);
        if (!config) return config.error();
        pasch::prepare_process(*config);
        pasch::serve(*config);
        return 0;
    } catch (const std::exception& error) {
        fmt::print(stderr, "pasch-server: {}\n", error.what());
        return 1;
    }
}
