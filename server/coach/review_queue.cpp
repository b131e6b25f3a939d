#include "coach/review_queue.hpp"

#include <algorithm>

#include "coach/advice_json.hpp"
#include "protocol/rules/gifts.hpp"

namespace pasch::coach {
namespace {

using State = TableLookup::State;

constexpr std::size_t reviews_kept = 16;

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

std::expected<std::string, State> ReviewQueue::review_of(protocol::GameLog game) {
    const protocol::Seed seed = game.setup.seed;
    if (const auto kept = std::ranges::find(reviews_, seed, &KeptReview::game); kept != reviews_.end()) {
        if (kept->is_done()) return kept->text.get();
        return std::unexpected(State::being_solved);
    }
    auto [state, table] = coach_thread_.ask(table_rules_of(game.setup.rules), largest_stock(game), Asker::visitor);
    if (state != State::ready) return std::unexpected(state);

    if (make_room()) {
        const auto reviewer = std::make_shared<Reviewer>(std::move(game), std::move(table));
        reviews_.push_back({seed, reviewer->text()});
        coach_thread_.add_chore([reviewer] { return reviewer->advance(); });
    }
    return std::unexpected(State::being_solved);
}

/// Each review under way holds on to a table, so there are few of those.
bool ReviewQueue::make_room() {
    constexpr int most_under_way = 3;
    if (std::ranges::count(reviews_, false, &KeptReview::is_done) >= most_under_way) return false;
    if (reviews_.size() == reviews_kept) reviews_.erase(std::ranges::find_if(reviews_, &KeptReview::is_done));
    return true;
}

}  // namespace pasch::coach
