// The coach's routes. What takes long is left to the coach's thread, and the answer is 503 until it is done.

#include <spdlog/spdlog.h>

#include "coach/advice/advice_json.hpp"
#include "coach/advice/best_play.hpp"
#include "net/http/handlers.hpp"
#include "protocol/wire/http_bodies.hpp"
#include "protocol/wire/json_writer.hpp"

namespace pasch::net {
namespace {

using State = coach::TableLookup::State;

void answer_with_advice(const Call& call, const coach::Position& position) {
    const coach::TableRules rules(position.rules, position.columns.front().order);
    const coach::TableLookup lookup = call.site.coach_thread.ask(rules, {position.bonus_throws}, coach::Asker::visitor);
    if (lookup.state != State::ready) {
        call.respond(come_back_later({lookup.state, lookup.progress}));
        return;
    }

    auto work = [position, table = lookup.table] {
        const coach::Advice advice = coach::advise(position, coach::best_play(*table, rules::ColumnOrder::one_by_one));
        return coach::encode_advice(advice, coach::is_exact(position, *table));
    };
    call.site.thinker.think(std::move(work), [call](std::expected<std::string, std::exception_ptr> json) {
        call.respond(json ? HttpResponse{.body = std::move(*json)} : report_fault(json.error()));
    });
}

/// Before a review is sent, the points that each player has lost are stored for their form. If that fails, the next
/// request tries again.
void finish_review(const Call& call, const rooms::GameToRead& game, const rooms::GameOutline& outline,
                   coach::ReviewQueue::Answer review) {
    if (!review) {
        call.respond(come_back_later(review.error()));
    } else if (outline.lacks_costs && std::ranges::any_of(review->own_costs, &std::optional<double>::has_value)) {
        auto then_send = [call, json = std::move(review->json)](rooms::Stored<void>) { call.respond({.body = json}); };
        call.site.archive.note_costs(game, std::move(review->own_costs), std::move(then_send));
    } else {
        call.respond({.body = std::move(review->json)});
    }
}

/// All of a game's players ask at once, and again each second, so only the first request loads the game.
void review_game(const Call& call, const rooms::GameToRead& game, const rooms::GameOutline& outline) {
    if (std::optional<coach::ReviewQueue::Answer> known = call.site.reviews.poll(outline.version)) {
        finish_review(call, game, outline, std::move(*known));
    } else if (call.site.loading_for_review.contains(outline.version)) {
        call.respond(come_back_later({}));
    } else {
        call.site.loading_for_review.insert(outline.version);
        call.site.archive.load_record(game, [call, game, outline](rooms::Stored<protocol::Record>&& record) {
            call.site.loading_for_review.erase(outline.version);
            if (record) {
                finish_review(call, game, outline, call.site.reviews.begin(std::move(*record)));
            } else {
                call.respond(failure(explain(record.error())));
            }
        });
    }
}

}  // namespace

HttpResponse come_back_later(const coach::Delay& delay) {
    if (delay.state == State::no_room)
        return failure({ErrorCode::coach_busy, "The coach is taken up by other house rules."});
    const Error busy{ErrorCode::coach_busy, "The coach is still working this out."};
    HttpResponse response = failure(busy, std::chrono::seconds(1));
    response.body = encode(protocol::HttpFailure{busy, delay.progress});
    return response;
}

HttpResponse report_fault(const std::exception_ptr& fault) {
    try {
        std::rethrow_exception(fault);
    } catch (const std::exception& cause) {
        spdlog::error("A request for advice has met a fault in Pasch: {}", cause.what());
    }
    return failure({ErrorCode::coach_busy, "The coach has met a fault in this position."});
}

void send_advice(const Call& call) {
    const auto position = coach::decode_position(call.request.body);
    position ? answer_with_advice(call, *position) : call.refuse(position.error());
}

void send_review(const Call& call) {
    call.with_game(review_game);
}

}  // namespace pasch::net
