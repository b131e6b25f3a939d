#pragma once

#include <deque>
#include <future>

#include "coach/library.hpp"
#include "net/http.hpp"
#include "protocol/game_log.hpp"

namespace pasch::net {

/// The coach's routes. What takes long is left to the coach's thread, and the answer is 503 until it is done.
class Advisor {
public:
    explicit Advisor(coach::Library& library) : library_(library) {}

    HttpResponse advise(std::string_view body);
    HttpResponse review(protocol::Record record);

private:
    /// A whole table asks for the same review at once, so the latest are kept.
    struct KeptReview {
        protocol::Seed game;
        std::shared_future<std::string> text;

        bool is_done() const { return text.wait_for(Duration::zero()) == std::future_status::ready; }
    };

    bool make_room_for_review();

    coach::Library& library_;
    std::deque<KeptReview> reviews_;
};

}  // namespace pasch::net
