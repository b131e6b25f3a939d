#include "coach/review/review_queue.hpp"

#include <algorithm>
#include <cmath>

#include "coach/advice/advice_json.hpp"

namespace pasch::coach {
namespace {

using State = TableLookup::State;

constexpr std::size_t reviews_kept = 16;
constexpr std::size_t most_waiting = 3;

/// The part of the progress bar that stands for solving. Solving a table takes longer than reviewing all but the
/// largest games.
constexpr double share_of_solving = 0.8;

/// A reviewer on the coach's thread, and what the network thread may see of it.
class ReviewJob {
public:
    ReviewJob(protocol::Record record, SheetTables tables) : record_(std::move(record)), tables_(std::move(tables)) {}

    std::shared_future<FinishedReview> result() { return result_.get_future(); }
    std::shared_ptr<const std::atomic<double>> progress() const { return progress_; }

    bool advance() {
        if (!reviewer_) reviewer_.emplace(std::move(record_), std::move(tables_));
        const bool is_done = reviewer_->advance();
        *progress_ = reviewer_->progress();
        if (!is_done) return false;

        FinishedReview review{encode_review(reviewer_->setup(), reviewer_->report()), {}};
        for (const PlayerReport& player : reviewer_->report().players)
            review.own_costs.push_back(player.ledger.written ? std::nullopt
                                                             : std::optional(player.ledger.cost_of_own_mistakes()));
        result_.set_value(std::move(review));
        return true;
    }

private:
    protocol::Record record_;
    SheetTables tables_;
    std::optional<Reviewer> reviewer_;
    std::shared_ptr<std::atomic<double>> progress_ = std::make_shared<std::atomic<double>>(0);
    std::promise<FinishedReview> result_;
};

}  // namespace

std::optional<ReviewQueue::Answer> ReviewQueue::poll(const protocol::GameVersion& game) {
    if (const auto kept = std::ranges::find(reviews_, game, &KeptReview::game); kept != reviews_.end()) {
        if (kept->is_done()) return kept->result.get();
        return std::unexpected(Delay{.progress = std::lerp(share_of_solving, 1.0, kept->progress->load())});
    }
    if (is_busy()) return std::unexpected(Delay{});
    const auto waiting = std::ranges::find(waiting_, game, [](const Waiting& each) { return each.log.version(); });
    return waiting == waiting_.end() ? std::nullopt : std::optional(start_if_ready(waiting));
}

ReviewQueue::Answer ReviewQueue::begin(protocol::Record game) {
    if (std::optional<Answer> known = poll(game.version())) return std::move(*known);
    if (waiting_.size() == most_waiting) waiting_.pop_front();
    const Need need = need_of(game.setup.new_game());
    waiting_.push_back({std::move(game), need});
    return start_if_ready(std::prev(waiting_.end()));
}

ReviewQueue::Answer ReviewQueue::start_if_ready(const std::deque<Waiting>::iterator& game) {
    auto [state, tables, progress] = coach_thread_.ask_for_sheet(game->log.setup.rules, game->need, Asker::visitor);
    if (state != State::ready) return std::unexpected(Delay{state, share_of_solving * progress});

    if (reviews_.size() == reviews_kept) reviews_.erase(std::ranges::find_if(reviews_, &KeptReview::is_done));
    const protocol::GameVersion version = game->log.version();
    const auto job = std::make_shared<ReviewJob>(std::move(game->log), std::move(*tables));
    waiting_.erase(game);
    reviews_.push_back({version, job->result(), job->progress()});
    coach_thread_.add_job([job] { return job->advance(); });
    return std::unexpected(Delay{.progress = share_of_solving});
}

/// Each review under way keeps a value table in memory, so only a few run at once.
bool ReviewQueue::is_busy() const {
    constexpr int most_under_way = 3;
    return std::ranges::count(reviews_, false, &KeptReview::is_done) >= most_under_way;
}

}  // namespace pasch::coach
