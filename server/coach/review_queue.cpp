#include "coach/review_queue.hpp"

#include <algorithm>

#include "coach/advice_json.hpp"
#include "protocol/rules/gifts.hpp"

namespace pasch::coach {
namespace {

using State = TableLookup::State;

constexpr std::size_t reviews_kept = 16;
constexpr std::size_t most_waiting = 3;

int largest_stock(const protocol::GameLog& log) {
    rules::Game game = log.setup.new_game();
    int largest = largest_stock_in(game);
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
    Reviewer(protocol::GameLog log, std::shared_ptr<const ValueTable> table)
        : log_(std::move(log)), table_(std::move(table)) {}

    std::shared_future<std::string> text() { return text_.get_future(); }

    bool advance() {
        if (!review_) review_.emplace(log_.setup.new_game(), *table_);
        const protocol::LoggedMove& move = log_.moves[next_move_++];
        review_->follow(move.event);
        if (next_move_ < log_.moves.size()) return false;
        text_.set_value(encode_review(log_.setup, review_->ledgers(), review_->is_exact()));
        return true;
    }

private:
    protocol::GameLog log_;
    std::shared_ptr<const ValueTable> table_;
    std::optional<Review> review_;
    std::size_t next_move_ = 0;
    std::promise<std::string> text_;
};

}  // namespace

std::optional<ReviewQueue::Answer> ReviewQueue::poll(const protocol::Seed& game) {
    const Answer not_yet = std::unexpected(State::being_solved);
    if (const auto kept = std::ranges::find(reviews_, game, &KeptReview::game); kept != reviews_.end()) {
        return kept->is_done() ? kept->text.get() : not_yet;
    }
    if (is_busy()) return not_yet;
    const auto waiting = std::ranges::find(waiting_, game, [](const Waiting& each) { return each.log.setup.seed; });
    return waiting == waiting_.end() ? std::nullopt : std::optional(start_if_ready(waiting));
}

ReviewQueue::Answer ReviewQueue::begin(protocol::GameLog game) {
    if (std::optional<Answer> known = poll(game.setup.seed)) return std::move(*known);
    if (waiting_.size() == most_waiting) waiting_.pop_front();
    const int stock = largest_stock(game);
    waiting_.push_back({std::move(game), stock});
    return start_if_ready(std::prev(waiting_.end()));
}

ReviewQueue::Answer ReviewQueue::start_if_ready(const std::deque<Waiting>::iterator& game) {
    auto [state, table] = coach_thread_.ask(table_rules_of(game->log.setup.rules), game->largest_stock, Asker::visitor);
    if (state != State::ready) return std::unexpected(state);

    if (reviews_.size() == reviews_kept) reviews_.erase(std::ranges::find_if(reviews_, &KeptReview::is_done));
    const protocol::Seed seed = game->log.setup.seed;
    const auto reviewer = std::make_shared<Reviewer>(std::move(game->log), std::move(table));
    waiting_.erase(game);
    reviews_.push_back({seed, reviewer->text()});
    coach_thread_.add_chore([reviewer] { return reviewer->advance(); });
    return std::unexpected(State::being_solved);
}

/// Each review under way holds on to a table, so there are few of those.
bool ReviewQueue::is_busy() const {
    constexpr int most_under_way = 3;
    return std::ranges::count(reviews_, false, &KeptReview::is_done) >= most_under_way;
}

}  // namespace pasch::coach
