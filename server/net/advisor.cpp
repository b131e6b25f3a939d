#include "net/advisor.hpp"

#include <algorithm>

#include "coach/best_play.hpp"
#include "rooms/advice_json.hpp"
#include "rules/gifts.hpp"

namespace pasch::net {
namespace {

using State = coach::Loan::State;

constexpr std::size_t reviews_kept = 16;

HttpResponse come_back_later(State state) {
    if (state == State::no_room) return failure({ErrorCode::coach_busy, "The coach is taken up by other house rules."});
    return failure({ErrorCode::coach_busy, "The coach is still working this out."}, std::chrono::seconds(1));
}

int largest_stock(const protocol::GameLog& log) {
    rules::Game game = log.setup.new_game();
    int largest = game.rules().starting_bonus_throws;
    for (const protocol::LoggedMove& move : log.moves) {
        const std::vector<rules::Seat> seats = rules::seats_with_new_stock(game, move.event);
        game.apply(move.event);
        for (const rules::Seat seat : seats)
            largest = std::max(largest, game.player(seat).bonus_throws);
    }
    return largest;
}

/// Reviews a game, one move at a time.
class Reviewer {
public:
    Reviewer(protocol::GameLog log, std::shared_ptr<const coach::ValueTable> table)
        : log_(std::move(log)), table_(std::move(table)) {}

    std::shared_future<std::string> text() { return text_.get_future(); }

    bool advance() {
        if (!review_) review_.emplace(log_.setup.new_game(), *table_);
        const protocol::LoggedMove& move = log_.moves[next_move_++];
        review_->follow(move.event, move.step);
        if (next_move_ < log_.moves.size()) return false;
        text_.set_value(rooms::encode_review(log_.setup, review_->ledgers(), review_->is_exact()));
        return true;
    }

private:
    protocol::GameLog log_;
    std::shared_ptr<const coach::ValueTable> table_;
    std::optional<coach::Review> review_;
    std::size_t next_move_ = 0;
    std::promise<std::string> text_;
};

}  // namespace

HttpResponse Advisor::advise(std::string_view body) {
    const auto position = rooms::decode_position(body);
    if (!position) return failure(position.error());
    const auto [state, table] = library_.ask(position->rules, position->bonus_throws, coach::Asker::visitor);
    if (state != State::ready) return come_back_later(state);

    const coach::Advice advice = coach::advise(*position, coach::best_play(*table, rules::ColumnOrder::one_by_one));
    return {.body = rooms::encode_advice(advice, coach::is_exact(*position, *table))};
}

HttpResponse Advisor::review(protocol::Record record) {
    const protocol::Seed game = record.setup.seed;
    if (const auto kept = std::ranges::find(reviews_, game, &KeptReview::game); kept != reviews_.end()) {
        return kept->is_done() ? HttpResponse{.body = kept->text.get()} : come_back_later(State::being_solved);
    }
    auto [state, table] = library_.ask(record.setup.rules.scoring, largest_stock(record), coach::Asker::visitor);
    if (state != State::ready) return come_back_later(state);
    if (!make_room_for_review()) return come_back_later(State::being_solved);

    const auto reviewer = std::make_shared<Reviewer>(std::move(record), std::move(table));
    reviews_.push_back({game, reviewer->text()});
    library_.add_chore([reviewer] { return reviewer->advance(); });
    return come_back_later(State::being_solved);
}

/// Each review under way holds on to a table, so there are few of those.
bool Advisor::make_room_for_review() {
    constexpr int most_under_way = 3;
    if (std::ranges::count(reviews_, false, &KeptReview::is_done) >= most_under_way) return false;
    if (reviews_.size() == reviews_kept) reviews_.erase(std::ranges::find_if(reviews_, &KeptReview::is_done));
    return true;
}

}  // namespace pasch::net
