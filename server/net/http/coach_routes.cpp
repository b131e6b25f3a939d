#include "net/http/coach_routes.hpp"

#include "coach/advice_json.hpp"
#include "coach/best_play.hpp"

namespace pasch::net {
namespace {

using State = coach::TableLookup::State;

HttpResponse come_back_later(State state) {
    if (state == State::no_room) return failure({ErrorCode::coach_busy, "The coach is taken up by other house rules."});
    return CoachRoutes::still_working();
}

HttpResponse present_review(coach::ReviewQueue::Answer text) {
    return text ? HttpResponse{.body = std::move(*text)} : come_back_later(text.error());
}

}  // namespace

HttpResponse CoachRoutes::advise(std::string_view body) {
    const auto position = coach::decode_position(body);
    if (!position) return failure(position.error());
    const coach::TableRules rules(position->rules, {position->columns.front().order});
    const auto [state, table] = coach_thread_.ask(rules, position->bonus_throws, coach::Asker::visitor);
    if (state != State::ready) return come_back_later(state);

    const coach::Advice advice = coach::advise(*position, coach::best_play(*table, rules::ColumnOrder::one_by_one));
    return {.body = coach::encode_advice(advice, coach::is_exact(*position, *table))};
}

std::optional<HttpResponse> CoachRoutes::poll_review(const protocol::Seed& game) {
    std::optional<coach::ReviewQueue::Answer> known = reviews_.poll(game);
    return known ? std::optional(present_review(std::move(*known))) : std::nullopt;
}

HttpResponse CoachRoutes::begin_review(protocol::Record record) {
    return present_review(reviews_.begin(std::move(record)));
}

HttpResponse CoachRoutes::still_working() {
    return failure({ErrorCode::coach_busy, "The coach is still working this out."}, std::chrono::seconds(1));
}

}  // namespace pasch::net
