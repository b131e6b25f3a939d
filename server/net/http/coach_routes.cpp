#include "net/http/coach_routes.hpp"

#include "coach/advice_json.hpp"
#include "coach/best_play.hpp"

namespace pasch::net {
namespace {

using State = coach::TableLookup::State;

HttpResponse come_back_later(State state) {
    if (state == State::no_room) return failure({ErrorCode::coach_busy, "The coach is taken up by other house rules."});
    return failure({ErrorCode::coach_busy, "The coach is still working this out."}, std::chrono::seconds(1));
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

HttpResponse CoachRoutes::review(protocol::Record record) {
    auto text = reviews_.review_of(std::move(record));
    return text ? HttpResponse{.body = std::move(*text)} : come_back_later(text.error());
}

}  // namespace pasch::net
