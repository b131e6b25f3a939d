#include "process.hpp"

#include <csignal>
#include <ctime>
#include <fstream>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace pasch::bench {
namespace {

pid_t start(std::vector<std::string>& command) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command)
        arguments.push_back(word.data());
    arguments.push_back(nullptr);

    const pid_t id = fork();
    if (id < 0) throw std::runtime_error("Cannot start a process.");
    if (id > 0) return id;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    close_range(STDERR_FILENO + 1, ~0U, 0);
    execv(arguments.front(), arguments.data());
    _exit(1);
}

}  // namespace

Process::Process(std::vector<std::string> command) : id_(start(command)) {}

Process::~Process() {
    if (has_finished_) return;
    kill(id_, SIGTERM);
    waitpid(id_, nullptr, 0);
}

bool Process::has_finished() {
    int status = 0;
    has_finished_ = has_finished_ || waitpid(id_, &status, WNOHANG) == id_;
    if (status != 0) throw std::runtime_error("A process has failed.");
    return has_finished_;
}

Seconds Process::cpu_time() const {
    clockid_t clock{};
    timespec time{};
    if (clock_getcpuclockid(id_, &clock) != 0 || clock_gettime(clock, &time) != 0)
        throw std::runtime_error("The server has gone.");
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

double Process::resident_mb() const {
    return static_cast<double>(figure_in("status", "VmRSS:")) * 1024 / 1e6;
}

std::int64_t Process::bytes_written_to_disk() const {
    return figure_in("io", "write_bytes:");
}

std::int64_t Process::figure_in(const std::string& file, const std::string& label) const {
    std::ifstream figures(fmt::format("/proc/{}/{}", id_, file));
    for (std::string line; std::getline(figures, line);) {
        if (line.starts_with(label)) return std::stoll(line.substr(label.size()));
    }
    throw std::runtime_error(fmt::format("This system's /proc has no {}", label));
}

}  // namespace pasch::bench
