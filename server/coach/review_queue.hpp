#pragma once

#include <deque>
#include <expected>
#include <future>
#include <optional>
#include <string>

#include "coach/tables/coach_thread.hpp"
#include "protocol/wire/game_log.hpp"

namespace pasch::coach {

/// Has finished games reviewed on the coach's thread. All of a game's players ask at once, so the latest are kept.
class ReviewQueue {
public:
    explicit ReviewQueue(CoachThread& coach_thread) : coach_thread_(coach_thread) {}

    using Answer = std::expected<std::string, TableLookup::State>;

    /// The review as JSON, or why it has to be asked for again later. Nothing if it takes the game to go on; asking
    /// costs little otherwise.
    std::optional<Answer> poll(const protocol::Seed& game);

    /// Starts the work, if there is room for it.
    Answer begin(protocol::GameLog game);

private:
    struct KeptReview {
        protocol::Seed game;
        std::shared_future<std::string> text;

        bool is_done() const { return text.wait_for(protocol::Duration::zero()) == std::future_status::ready; }
    };

    /// A game whose value table is being solved.
    struct Waiting {
        protocol::GameLog log;
        int largest_stock = 0;
    };

    bool is_busy() const;
    Answer start_if_ready(const std::deque<Waiting>::iterator& game);

    CoachThread& coach_thread_;
    std::deque<KeptReview> reviews_;
    std::deque<Waiting> waiting_;
};

}  // namespace pasch::coach
