#pragma once

#include <atomic>
#include <deque>
#include <expected>
#include <future>
#include <optional>
#include <string>

#include "coach/tables/coach_thread.hpp"
#include "protocol/wire/game_log.hpp"

namespace pasch::coach {

struct FinishedReview {
    std::string json;
    std::vector<std::optional<double>> own_costs;  ///< By seat; nothing for one with own dice.
};

/// Why a review has to be asked for again later.
struct Delay {
    TableLookup::State state = TableLookup::State::being_solved;
    double progress = 0;
};

/// Has finished games reviewed on the coach's thread. All of a game's players ask at once, so the latest are kept.
class ReviewQueue {
public:
    explicit ReviewQueue(CoachThread& coach_thread) : coach_thread_(coach_thread) {}

    using Answer = std::expected<FinishedReview, Delay>;

    /// Cheap. Returns nothing if the game is unknown here, and the caller has to `begin` with its record.
    std::optional<Answer> poll(const protocol::GameVersion& game);

    /// Starts the work, if there is room for it.
    Answer begin(protocol::Record game);

private:
    struct KeptReview {
        protocol::GameVersion game;
        std::shared_future<FinishedReview> result;
        std::shared_ptr<const std::atomic<double>> progress;

        bool is_done() const { return result.wait_for(protocol::Duration::zero()) == std::future_status::ready; }
    };

    /// A game whose value table is being solved.
    struct Waiting {
        protocol::Record log;
        Need need;
    };

    bool is_busy() const;
    Answer start_if_ready(const std::deque<Waiting>::iterator& game);

    CoachThread& coach_thread_;
    std::deque<KeptReview> reviews_;
    std::deque<Waiting> waiting_;
};

}  // namespace pasch::coach
