#pragma once

#include <deque>
#include <expected>
#include <future>
#include <string>

#include "coach/tables/coach_thread.hpp"
#include "protocol/wire/game_log.hpp"

namespace pasch::coach {

/// Has finished games reviewed on the coach's thread. All of a game's players ask at once, so the latest are kept.
class ReviewQueue {
public:
    explicit ReviewQueue(CoachThread& coach_thread) : coach_thread_(coach_thread) {}

    /// The review as JSON, or why it has to be asked for again later. The first call starts the work.
    std::expected<std::string, TableLookup::State> review_of(protocol::GameLog game);

private:
    struct KeptReview {
        protocol::Seed game;
        std::shared_future<std::string> text;

        bool is_done() const { return text.wait_for(protocol::Duration::zero()) == std::future_status::ready; }
    };

    bool make_room();

    CoachThread& coach_thread_;
    std::deque<KeptReview> reviews_;
};

}  // namespace pasch::coach
