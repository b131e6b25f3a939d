#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "process.hpp"

namespace pasch::bench {

using Port = std::uint16_t;

Port free_port();
bool is_listening(Port port);

struct Answer {
    unsigned status = 0;
    std::string body;
};

/// A POST if there is a body, else a GET.
Answer ask(Port port, const std::string& target, const std::string& body = {});

/// The floor is a bare Beast server that answers each frame with one to the whole room.
enum class Dialect : std::uint8_t { pasch, floor };

struct Party {
    int rooms = 0;
    int seats = 4;
    int columns = 6;
};

struct TimedMove {
    Seconds latency;  ///< From when the move was due until the room's last player had its update.
    bool is_marked = false;
};

/// Players on loopback, who throw three times and then fill the next field.
class Crowd {
public:
    /// Returns once everyone sees a running game.
    Crowd(Port port, Dialect dialect, const Party& party);
    ~Crowd();

    /// Each room makes that many moves: one each `interval`, or without one as fast as it can. `mark` is asked as each
    /// move is sent, and if it holds, all moves that are under way are marked.
    std::vector<TimedMove> play(int moves, std::optional<Seconds> interval, std::function<bool()> mark = {});

private:
    struct Rooms;
    std::unique_ptr<Rooms> rooms_;
};

}  // namespace pasch::bench
