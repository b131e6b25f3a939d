#pragma once

#include "coach/review_queue.hpp"
#include "net/http/http.hpp"
#include "protocol/wire/game_log.hpp"

namespace pasch::net {

/// The coach's routes. What takes long is left to the coach's thread, and the answer is 503 until it is done.
class CoachRoutes {
public:
    explicit CoachRoutes(coach::CoachThread& coach_thread) : coach_thread_(coach_thread) {}

    HttpResponse advise(std::string_view body);

    /// Nothing if the review takes the game's record to go on.
    std::optional<HttpResponse> poll_review(const protocol::Seed& game);
    HttpResponse begin_review(protocol::Record record);

    static HttpResponse still_working();

private:
    coach::CoachThread& coach_thread_;
    coach::ReviewQueue reviews_{coach_thread_};
};

}  // namespace pasch::net
